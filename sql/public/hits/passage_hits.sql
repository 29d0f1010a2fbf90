-- The hits that the `copies` of a row of `repeated_passages` counts: the run that opens it, wherever that occurs.
-- Example: WITH best AS (FROM repeated_passages(top_n := 1))
--     FROM passage_hits((SELECT first_position FROM best), (SELECT last_position FROM best))
CREATE OR REPLACE MACRO passage_hits(starts, ends, source := 'tokens') AS TABLE
WITH _compared AS NOT MATERIALIZED (
    SELECT * FROM _stored_sentences(source)
),

_all_runs AS MATERIALIZED (
    SELECT * FROM _shared_runs('_compared')
)

SELECT token.doc_id, token.sentence_id, run.first_position, run.last_position
FROM _all_runs AS run
INNER JOIN _stored('_tokens') AS token ON run.first_position = token.position
WHERE run.fingerprint = (
    SELECT arg_max(own.fingerprint, own.last_position)
    FROM _all_runs AS own
    WHERE own.first_position = starts AND own.last_position <= ends
);
