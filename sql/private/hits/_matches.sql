-- The hits of a pattern: for each start the shortest match of up to `longest` tokens, unless it lies inside an earlier
-- one. `marks` has the tokens that meet each of the pattern's tests: doc_id, sentence_id, position, mark.
-- `steps` is its automaton, which starts in state 0: from `state`, a token with this `mark`, from `nearest` to
-- `farthest` positions on, leads to `next_state`, and ends a match if `is_final`.
CREATE OR REPLACE MACRO _matches(marks, steps, longest) AS TABLE
WITH RECURSIVE _paths AS (
    SELECT doc_id, sentence_id, position AS first_position, position AS last_position, next_state AS state, is_final
    FROM query_table(marks)
    INNER JOIN query_table(steps) AS step USING (mark)
    WHERE step.state = 0
    UNION
    SELECT token.doc_id, token.sentence_id, first_position, token.position, next_state, way.is_final
    FROM (
        SELECT
            walked.* EXCLUDE (is_final),
            step.* EXCLUDE (state),
            -- A join on blocks of positions needs neither a row for each distance, nor short sentences.
            unnest(range((last_position + nearest) >> 3, ((last_position + farthest) >> 3) + 1)) AS block
        FROM _paths AS walked
        INNER JOIN query_table(steps) AS step USING (state)
    ) AS way
    INNER JOIN query_table(marks) AS token ON way.block = token.position >> 3 AND way.mark = token.mark
    WHERE
        token.position - last_position BETWEEN nearest AND farthest
        AND token.sentence_id = way.sentence_id
        AND token.position - first_position < longest
),

_shortest AS (
    SELECT doc_id, sentence_id, first_position, min(last_position) AS last_position
    FROM _paths
    WHERE is_final
    GROUP BY doc_id, sentence_id, first_position
)

SELECT *
FROM _shortest
QUALIFY last_position > coalesce(max(last_position) OVER (
    PARTITION BY doc_id ORDER BY first_position ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
), 0);
