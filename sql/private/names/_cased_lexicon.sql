-- One row per id of a source's `_cased_ids`: id, word, freq.
CREATE OR REPLACE MACRO _cased_lexicon(source) AS TABLE
WITH _cased_counts AS NOT MATERIALIZED (
    SELECT id, count(*) AS freq FROM _cased_ids(source) GROUP BY id
)

SELECT id, id::VARCHAR AS word, freq FROM _cased_counts WHERE NOT _has_ids(source)
UNION ALL
SELECT word_id AS id, word, freq FROM _stored('_words') WHERE _is_whole(source, 'tokens') AND freq > 0
UNION ALL
SELECT id, entry.word, counted.freq
FROM _stored('_words') AS entry
INNER JOIN _cased_counts AS counted ON entry.word_id = try_cast(counted.id AS INTEGER)
WHERE _has_ids(source) AND NOT _is_whole(source, 'tokens');
