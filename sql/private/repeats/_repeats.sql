-- The definition of repeated text, among some of the corpus's tokens. Its positions, as rows of `block` and `bits`.
-- A word is a copy if it is in a run that occurred earlier. A sentence is repeated if over half of its words are
-- copies, much as a paragraph is in Pomikálek's (2011) Onion. In a "sentence" of over 100 words or 10,000 tokens,
-- just the copies are.
CREATE OR REPLACE MACRO _repeats(stored) AS TABLE
WITH _later_runs AS MATERIALIZED (
    SELECT first_position, last_position, earlier_position
    FROM _shared_runs(stored)
    WHERE earlier_position IS NOT NULL
)

SELECT * FROM _repeats_among(stored, '_later_runs');
