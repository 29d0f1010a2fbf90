-- The lower bound on a pair's share of some trials, when its n12 sightings are `witnesses` bursts, and the first is
-- left out.
CREATE OR REPLACE MACRO _robust_lower(n12, trials, witnesses, confidence) AS
_solve_lower(_robust_successes(n12, witnesses), _robust_trials(trials::BIGINT, n12::BIGINT, witnesses), confidence);
