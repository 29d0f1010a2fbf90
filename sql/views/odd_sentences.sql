-- A source: the first, third, fifth and further odd sentences of the corpus.
CREATE OR REPLACE VIEW odd_sentences AS
SELECT * EXCLUDE (part) FROM split_sentences() WHERE part = 1;
