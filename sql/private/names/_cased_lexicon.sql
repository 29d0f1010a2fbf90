-- One row per id of a source's `_cased_ids`: id, word, freq.
CREATE OR REPLACE MACRO _cased_lexicon(source) AS TABLE
WITH _cased_counts AS NOT MATERIALIZED (
    SELECT id, count(*) AS freq FROM _cased_ids(source) GROUP BY id
)

SELECT id, id::VARCHAR AS word, freq FROM _cased_counts WHERE NOT _has_ids(source)
UNION ALL
SELECT id, entry.word, counted.freq
FROM _cased_counts AS counted
INNER JOIN _stored('_words') AS entry ON try_cast(counted.id AS INTEGER) = entry.word_id
WHERE _has_ids(source);
