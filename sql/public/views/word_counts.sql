-- One row per word of the corpus: word, freq, docs.
CREATE OR REPLACE VIEW word_counts AS
SELECT word, freq, docs FROM _words;
