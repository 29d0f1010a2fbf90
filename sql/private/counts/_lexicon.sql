-- One row per word of a source: a new `id` to count it by, word and freq. Materialise it, as the ids are arbitrary.
CREATE OR REPLACE MACRO _lexicon(source) AS TABLE
WITH _unmerged_words AS NOT MATERIALIZED (
    SELECT * FROM _word_tallies(source)
)

SELECT (row_number() OVER ())::INTEGER AS id, word, freq
FROM (
    SELECT word, freq FROM _unmerged_words WHERE NOT _has_column(source, ['lower_id'])
    UNION ALL
    SELECT word, sum(freq)::BIGINT AS freq FROM _unmerged_words WHERE _has_column(source, ['lower_id']) GROUP BY word
);
