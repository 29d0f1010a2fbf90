-- Some hits in a source as sightings, with `word` for their `item`, or else for their words.
CREATE OR REPLACE MACRO _hit_sightings(hits, source, marks) AS TABLE
WITH _given_hits AS NOT MATERIALIZED (
    SELECT * FROM query_table(hits)
    UNION ALL BY NAME
    SELECT NULL AS item, NULL::BIGINT AS first_position, NULL::BIGINT AS last_position WHERE FALSE
),

_named_hits AS NOT MATERIALIZED (
    SELECT doc_id, first_position, last_position, item AS word
    FROM hit_forms('_given_hits', source)
    WHERE NOT _has_column(hits, ['item'])
    UNION ALL
    SELECT doc_id, first_position, last_position, item::VARCHAR AS word
    FROM _given_hits
    WHERE item IS NOT NULL
),

_marked_tokens AS (SELECT *, TRUE AS id FROM query_table(marks)),

_plain_hits AS (SELECT doc_id, first_position AS position, word FROM _named_hits),

_judged_hits AS (
    SELECT doc_id, first_position AS position, word, id AS is_name
    FROM _named_hits
    LEFT JOIN (
        SELECT DISTINCT doc_id, first_position, last_position, id FROM _tokens_in('_named_hits', '_marked_tokens')
    )
        USING (doc_id, first_position, last_position)
)

SELECT * FROM query_table(if(marks IS NULL, '_plain_hits', '_judged_hits'));
