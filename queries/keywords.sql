-- The words that set some documents apart from the rest.
-- Parameters: field (name), a column of `documents`; value, what it holds in those documents;
-- by (conservative_log_ratio), ngram (1), confidence (0.99), min_docs (1), top_n (40),
-- spread (documents; or passages, or a column whose values count as the documents).
WITH described AS (
    SELECT
        doc_id,
        to_json(documents) AS fields,
        json_extract_string(fields, '/' || coalesce(getvariable('field')::VARCHAR, 'name')) AS field,
        CASE
            WHEN coalesce(getvariable('spread'), 'documents') IN ('documents', 'passages') THEN doc_id::VARCHAR
            WHEN json_exists(fields, '/' || getvariable('spread')) THEN fields ->> ('/' || getvariable('spread'))
            ELSE error('Set spread to documents, passages or a column of `documents`.')
        END AS counted_as
    FROM documents
),

sides AS MATERIALIZED (
    SELECT
        doc_id,
        min(doc_id) OVER (PARTITION BY counted_as) AS spread_id,
        coalesce(field = getvariable('value')::VARCHAR, FALSE) AS is_target
    FROM described
    QUALIFY
        CASE
            WHEN getvariable('value') IS NULL
                THEN error('Set the parameter value to what the field holds in the target.')
            WHEN NOT bool_or(is_target) OVER () THEN error('No document has that value in that field.')
            ELSE TRUE
        END
),

target AS NOT MATERIALIZED (
    SELECT tokens.* REPLACE (spread_id AS doc_id) FROM tokens INNER JOIN sides USING (doc_id) WHERE is_target
),

rest AS NOT MATERIALIZED (
    SELECT tokens.* REPLACE (spread_id AS doc_id) FROM tokens INNER JOIN sides USING (doc_id) WHERE NOT is_target
),

target_passages AS (
    SELECT * FROM passages('target')
),

rest_passages AS (
    SELECT * FROM passages('rest')
)

SELECT *
FROM keywords(
    if(getvariable('spread') = 'passages', 'target_passages', 'target'),
    if(getvariable('spread') = 'passages', 'rest_passages', 'rest'),
    coalesce(getvariable('confidence')::DOUBLE, 0.99),
    coalesce(getvariable('ngram')::INTEGER, 1)
)
WHERE docs >= coalesce(getvariable('min_docs')::BIGINT, 1)
ORDER BY
    COLUMNS(lambda name: name = coalesce(getvariable('by')::VARCHAR, 'conservative_log_ratio')) DESC,
    conservative_log_ratio DESC,
    round(signed_log_likelihood, 9) DESC,
    word
LIMIT row_limit(getvariable('top_n'));
