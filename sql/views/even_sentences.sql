-- A source: the second, fourth, sixth and further even sentences of the corpus.
CREATE OR REPLACE VIEW even_sentences AS
SELECT * EXCLUDE (part) FROM split_sentences() WHERE part = 2;
