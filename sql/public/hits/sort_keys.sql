-- One row per hit whose document has a word `step` positions to its right, or to its left if that is negative:
-- the hit's `place`, and that word in lower case as `sort_key`. For a step of 0 the key is its own words.
-- Example: WITH hits AS (SELECT *, row_number() OVER () AS place FROM phrase_hits('time')) FROM sort_keys('hits', 1)
CREATE OR REPLACE MACRO sort_keys(hits, step, source := 'tokens') AS TABLE
WITH _key_places AS (
    SELECT
        place,
        doc_id,
        unnest(CASE
            WHEN step < 0 THEN [first_position + step]
            WHEN step > 0 THEN [last_position + step]
            ELSE range(first_position, last_position + 1)
        END) AS position
    FROM query_table(hits)
),

_key_words AS NOT MATERIALIZED (
    SELECT place, position, word FROM _key_places INNER JOIN query_table(source) USING (doc_id, position)
)

SELECT place, fold_case(word) AS sort_key FROM _key_words WHERE step <> 0
UNION ALL
SELECT place, fold_case(string_agg(word, ' ' ORDER BY position)) AS sort_key
FROM _key_words
WHERE step = 0
GROUP BY place;
