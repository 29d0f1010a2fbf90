-- One row per id that a source can have: word_id, the word that the source reads it as, and its frequency in the corpus.
CREATE OR REPLACE MACRO _vocabulary(source) AS TABLE
SELECT word_id, CASE WHEN _has_column(source, ['lower_id']) THEN lower(word) ELSE word END AS word, freq
FROM _stored_words();
