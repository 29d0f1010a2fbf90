-- The words that set some documents apart from the rest.
-- Parameters: field (name), a column of `documents`; value, what it holds in those documents;
-- by (conservative_log_ratio), ngram (1), confidence (0.99), min_docs (1), top_n (40),
-- spread (documents, or passages).
WITH chosen AS (
    SELECT doc_id
    FROM (SELECT doc_id, to_json(documents) AS fields FROM documents)
    WHERE
        json_extract_string(fields, '/' || coalesce(getvariable('field')::VARCHAR, 'name'))
        = if(
            getvariable('value') IS NULL,
            error('Set the parameter value to what the field holds in the target.'),
            getvariable('value')::VARCHAR
        )
),

target AS (
    SELECT *
    FROM tokens
    WHERE
        doc_id IN (SELECT chosen.doc_id FROM chosen)
        AND (SELECT if(count(*) > 0, TRUE, error('No document has that value in that field.')) FROM chosen)
),

rest AS (
    SELECT * FROM tokens WHERE doc_id NOT IN (SELECT chosen.doc_id FROM chosen)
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
