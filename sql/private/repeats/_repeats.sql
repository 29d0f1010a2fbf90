-- The definition of repeated text, among some of the corpus's tokens. Its positions, as rows of `block` and `bits`.
-- A word is a copy if it is in a run that occurred earlier. A sentence is repeated if over half of its words are
-- copies, much as a paragraph is in Pomikálek's (2011) Onion. In a "sentence" of over 100 words or 10,000 tokens,
-- just the copies are.
CREATE OR REPLACE MACRO _repeats(stored) AS TABLE
WITH _later_runs AS MATERIALIZED (
    SELECT first_position, last_position, earlier_position
    FROM _shared_runs(stored)
    WHERE earlier_position IS NOT NULL
),

-- A sentence with a refrain is no copy of itself.
_refrains AS (
    SELECT first_position
    FROM (
        SELECT first_position, unnest([first_position, earlier_position]) AS position
        FROM _later_runs
        WHERE first_position - earlier_position <= 100
    )
    INNER JOIN (SELECT position, sentence_id FROM _stored('_tokens')) USING (position)
    GROUP BY first_position
    HAVING min(sentence_id) = max(sentence_id)
),

_copying_runs AS (
    SELECT * FROM _later_runs ANTI JOIN _refrains USING (first_position)
),

_copied AS MATERIALIZED (
    SELECT block, bit_or(bits) AS bits FROM _in_blocks('_copying_runs') GROUP BY block
),

_suspect_sentences AS (
    SELECT sentence_id, position, word_id
    FROM query_table(stored)
    SEMI JOIN _within(stored, '_copied') USING (sentence_id)
),

_weighed AS MATERIALIZED (
    SELECT
        sentence_id,
        min(position) AS first_position,
        max(position) AS last_position,
        count(*) FILTER (WHERE is_wording) AS words,
        count(*) FILTER (WHERE is_wording AND _has_bit(bits, position)) AS copies
    FROM _wording('_suspect_sentences')
    LEFT JOIN _copied ON position >> 6 = block
    GROUP BY sentence_id
),

_repeated_sentences AS (
    SELECT *, words > 100 OR last_position - first_position >= 10000 AS is_long
    FROM _weighed
    WHERE 2 * copies > words OR words = 0 OR is_long
)

SELECT block, bit_or(if(is_long, sentence.bits & coalesce(_copied.bits, 0::UBIGINT), sentence.bits)) AS bits
FROM _in_blocks('_repeated_sentences') AS sentence
LEFT JOIN _copied USING (block)
GROUP BY block;
