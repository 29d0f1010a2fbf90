-- Rows with a `form`, and its `freq` in a frequency list. A phrase or a hyphenated word that the list lacks gets the
-- geometric mean of two extremes: that its words meet by chance, and that the rarest is always in it.
CREATE OR REPLACE MACRO _estimated_counts(forms, listed) AS TABLE
WITH _listed_counts AS MATERIALIZED (
    SELECT _caseless(word) AS caseless, sum(freq) AS freq FROM query_table(listed) GROUP BY caseless
),

_list_size AS (
    SELECT sum(freq) AS size FROM _listed_counts WHERE NOT contains(caseless, ' ')
),

_looked_up AS MATERIALIZED (
    SELECT *
    FROM (SELECT *, _caseless(form) AS caseless FROM query_table(forms))
    LEFT JOIN _listed_counts USING (caseless)
),

_from_words AS (
    SELECT whole, size * sqrt(product(coalesce(freq, 0) / size) * min(coalesce(freq, 0) / size)) AS estimate
    FROM (
        SELECT whole, unnest(regexp_extract_all(whole, '[\pL\pM\pN]+([''.][\pL\pM\pN]+)*')) AS caseless
        FROM (SELECT DISTINCT caseless AS whole FROM _looked_up WHERE freq IS NULL AND regexp_matches(caseless, '\PL'))
    )
    LEFT JOIN _listed_counts USING (caseless)
    CROSS JOIN _list_size
    GROUP BY whole, size
    HAVING estimate >= 0.5
)

SELECT _looked_up.* EXCLUDE (caseless) REPLACE (round(coalesce(freq, estimate, 0))::BIGINT AS freq)
FROM _looked_up
LEFT JOIN _from_words ON caseless = whole;
