-- Trials in bursts of n12 / witnesses, less the first: ceil(trials * witnesses / n12) - 1, in exact arithmetic.
-- With no success the bound is 0 whatever the trials, so they are all taken as 0 and share one solution.
CREATE OR REPLACE MACRO _robust_trials(trials, n12, witnesses) AS
CASE
    WHEN witnesses < 2 OR witnesses > n12 THEN 0
    WHEN witnesses = n12 THEN trials - 1
    ELSE ((trials::HUGEINT * witnesses::BIGINT - 1) // n12)::BIGINT
END;
