-- The words that set some documents apart from the rest. Those with no value in the field are on neither side.
-- Parameters: field (name), a column of `documents`; value, what it holds in those documents; source (lower_ids, or
-- word_ids to keep case), by (robust_log_ratio), ngram (1), confidence (0.99), min_docs (1), top_n (40), words_only
-- (true), names (show), spread (documents or passages, or a column whose values count as the documents).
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
        field = getvariable('value')::VARCHAR AS is_target
    FROM described
    QUALIFY
        CASE
            WHEN getvariable('value') IS NULL
                THEN error('Set the parameter value to what the field holds in the target.')
            WHEN bool_or(is_target) OVER () IS NOT TRUE THEN error('No document has that value in that field.')
            ELSE TRUE
        END
),

sided AS NOT MATERIALIZED (
    SELECT token.* REPLACE (spread_id AS doc_id), is_target, getvariable('spread') IS NOT NULL AS doc_is_witness
    FROM query_table(coalesce(getvariable('source')::VARCHAR, 'lower_ids')) AS token
    INNER JOIN sides USING (doc_id)
),

target AS NOT MATERIALIZED (SELECT * FROM sided WHERE is_target),

rest AS NOT MATERIALIZED (SELECT * FROM sided WHERE NOT is_target),

target_passages AS (SELECT * FROM passages('target')),

rest_passages AS (SELECT * FROM passages('rest'))

SELECT *
FROM keywords(
    if(getvariable('spread') = 'passages', 'target_passages', 'target'),
    if(getvariable('spread') = 'passages', 'rest_passages', 'rest'),
    confidence := coalesce(getvariable('confidence')::DOUBLE, 0.99),
    ngram := coalesce(getvariable('ngram')::INTEGER, 1),
    top_n := coalesce(getvariable('top_n')::BIGINT, 40),
    measure := getvariable('by')::VARCHAR,
    min_docs := coalesce(getvariable('min_docs')::BIGINT, 1),
    words_only := getvariable('words_only')::BOOLEAN,
    names := getvariable('names')::VARCHAR
);
