-- The _shared_runs with their doc_id and sentence_id, the `first_doc_id` and `earlier_doc_id` that have their words,
-- and their numbers of `copies` and `docs`.
CREATE OR REPLACE MACRO _counted_runs(stored) AS TABLE
WITH _found_runs AS MATERIALIZED (
    SELECT * FROM _shared_runs(stored)
),

_placed_runs AS MATERIALIZED (
    SELECT
        run.*,
        token.doc_id,
        token.sentence_id,
        lag(token.doc_id) OVER (PARTITION BY run.fingerprint ORDER BY run.first_position) AS earlier_doc_id
    FROM _stored('_tokens') AS token
    INNER JOIN _found_runs AS run ON token.position = run.first_position
)

SELECT *
FROM _placed_runs
INNER JOIN (
    SELECT
        fingerprint,
        arg_min(doc_id, first_position) AS first_doc_id,
        count(*) AS copies,
        count(*) FILTER (WHERE earlier_doc_id IS DISTINCT FROM doc_id) AS docs
    FROM _placed_runs AS alike
    GROUP BY fingerprint
) USING (fingerprint);
