-- The hits among all the matches of a pattern, by CQP's standard strategy: each start gives its shortest match, and of
-- those that end together only the longest stays. Where the target could be several tokens, it is the last.
-- Example: WITH hits AS (SELECT *, NULL::BIGINT AS target_position FROM phrase_hits('time'))
--     FROM standard_matches('hits')
CREATE OR REPLACE MACRO standard_matches(matches) AS TABLE
WITH _shortest AS (
    SELECT
        doc_id,
        sentence_id,
        first_position,
        min(candidate.last_position) AS last_position,
        arg_min_null(target_position, (candidate.last_position, -target_position)) AS target_position
    FROM query_table(matches) AS candidate
    GROUP BY doc_id, sentence_id, first_position
)

SELECT
    doc_id,
    min(sentence_id) AS sentence_id,
    min(_shortest.first_position) AS first_position,
    last_position,
    arg_min_null(target_position, _shortest.first_position) AS target_position
FROM _shortest
GROUP BY doc_id, last_position;
