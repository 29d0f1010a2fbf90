-- Rows that have the `_word`, `_id` and `_kind` of a source's _rows, with `word` in their place. Gaps are left out.
CREATE OR REPLACE MACRO _spelled(source, unspelled) AS TABLE
SELECT * EXCLUDE (_word, _id, _kind), _word AS word
FROM query_table(unspelled)
WHERE _kind = 'word' AND _word IS NOT NULL
UNION ALL
SELECT token.* EXCLUDE (_word, _id, _kind), entry.word
FROM query_table(unspelled) AS token
INNER JOIN _vocabulary(source) AS entry ON token._id = entry.word_id
WHERE _kind <> 'word';
