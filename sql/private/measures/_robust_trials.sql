-- Trials in bursts of n12 / docs, less the first: ceil(trials * docs / n12) - 1, in exact arithmetic.
-- With no success the bound is 0 whatever the trials, so they are all taken as 0 and share one solution.
CREATE OR REPLACE MACRO _robust_trials(trials, n12, docs) AS
CASE
    WHEN docs < 2 OR docs > n12 THEN 0
    WHEN docs = n12 THEN trials - 1
    ELSE ((trials::HUGEINT * docs::BIGINT - 1) // n12)::BIGINT
END;
