-- The margins (freq) of a relation at which a pair, among `n`, can score `lowest` or more by a measure.
-- A pair does best when its words occur nowhere else, so rare words fail for want of evidence and, by MI, frequent ones
-- for want of surprise. Robust MI leaves out one sighting, and nothing is known of the measures that are not named.
CREATE OR REPLACE MACRO _reaching(margins, n, measure, confidence, lowest) AS TABLE
SELECT freq
FROM (
    SELECT freq, freq - (measure = 'robust_mi')::INTEGER AS kept, n AS total, lowest AS wanted
    FROM (SELECT DISTINCT freq FROM query_table(margins) WHERE freq IS NOT NULL)
)
WHERE
    CASE
        WHEN wanted = '-infinity'::DOUBLE THEN 'infinity'::DOUBLE
        WHEN measure IN ('conservative_mi', 'robust_mi')
            THEN _mi_from_bounds(_solve_lower(kept, kept, confidence), _solve_upper(freq, total, confidence))
        WHEN measure LIKE '%log_likelihood' THEN log_likelihood(freq, freq, freq, total)
        WHEN measure = 't_score' THEN t_score(freq, freq, freq, total)
        WHEN measure IN ('n12', 'docs') THEN freq
        ELSE 'infinity'::DOUBLE
    END
    -- The slack is above the solvers' error, so that no tie is lost.
    >= wanted - 1e-5;
