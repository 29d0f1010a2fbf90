-- One row per id that a source can have: word_id, the word that the source reads it as, and its count in the corpus.
CREATE OR REPLACE MACRO _vocabulary(source) AS TABLE
SELECT word_id, CASE WHEN _has_column(source, ['lower_id']) THEN _folded(word) ELSE word END AS word, freq
FROM _stored_words()
-- The error has a branch of its own, as no filter is pushed past an expression that can raise one.
UNION ALL
SELECT error(problem) AS word_id, error(problem) AS word, error(problem) AS freq
FROM (
    SELECT DISTINCT
        'These ids are from another corpus, from before this one changed, or lack the column _vocabulary. '
        || 'Use `tokens`, or every column of `word_ids`.' AS problem
    FROM _rows(source)
    WHERE _kind = 'foreign'
);
