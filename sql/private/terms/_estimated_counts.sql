-- One row per `form` of a relation, with its `freq` in a frequency list. A phrase or a hyphenated word that the list
-- lacks gets the geometric mean of two extremes: that its words meet by chance, and that the rarest is always in it.
CREATE OR REPLACE MACRO _estimated_counts(forms, listed) AS TABLE
WITH _listed_counts AS MATERIALIZED (
    SELECT _caseless(word) AS caseless, sum(freq) AS freq FROM query_table(listed) GROUP BY caseless
),

_list_size AS (
    SELECT sum(freq) AS size FROM _listed_counts WHERE NOT contains(caseless, ' ')
),

_wanted_forms AS MATERIALIZED (
    SELECT form, _caseless(form) AS caseless FROM (SELECT DISTINCT form FROM query_table(forms))
),

_from_words AS (
    SELECT form, size * sqrt(product(coalesce(freq, 0) / size) * min(coalesce(freq, 0) / size)) AS estimate
    FROM (
        SELECT form, unnest(regexp_extract_all(caseless, '[\pL\pM\pN]+([''.][\pL\pM\pN]+)*')) AS caseless
        FROM _wanted_forms
    )
    LEFT JOIN _listed_counts USING (caseless)
    CROSS JOIN _list_size
    GROUP BY form, size
)

SELECT form, round(coalesce(freq, estimate, 0))::BIGINT AS freq
FROM _wanted_forms
LEFT JOIN _listed_counts USING (caseless)
LEFT JOIN _from_words USING (form);
