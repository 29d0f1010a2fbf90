-- One row, from the `_score` of the best that a count above a `guess` found. Those set a score that the true best must
-- reach. If the guess was no higher, that count `is_complete`, and `lowest` lets nothing be counted again.
CREATE OR REPLACE MACRO _second_floor(found, guess, top_n) AS TABLE
SELECT reached, reached >= guessed AS is_complete, if(is_complete, 'infinity'::DOUBLE, reached) AS lowest
FROM (
    SELECT CASE WHEN count(_score) >= row_limit(top_n) THEN min(_score) ELSE '-infinity'::DOUBLE END AS reached
    FROM (SELECT _score::DOUBLE AS _score FROM query_table(found) ORDER BY _score DESC LIMIT row_limit(top_n))
), (SELECT guess AS guessed);
