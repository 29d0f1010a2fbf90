-- Whether a pair's score by a robust measure says anything. MI has chance at 0, and logDice has no such point.
CREATE OR REPLACE MACRO _has_evidence(score, measure) AS
score > if(measure LIKE '%mi', 0, '-infinity'::DOUBLE);
