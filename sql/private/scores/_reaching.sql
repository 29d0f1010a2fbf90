-- The margins (freq) of a relation at which a pair, among `n`, can have a conservative MI of `lowest` or more.
-- A pair does best when its words occur nowhere else, so rare words fail for want of evidence, and frequent ones for
-- want of surprise. Robust MI is never above conservative MI, so this holds for it too.
CREATE OR REPLACE MACRO _reaching(margins, n, confidence, lowest) AS TABLE
SELECT freq
FROM (SELECT freq, n AS total, lowest AS wanted FROM (SELECT DISTINCT freq FROM query_table(margins)))
WHERE
    CASE
        WHEN wanted = '-infinity'::DOUBLE THEN TRUE
        -- The slack is above the solvers' error, so that no tie is lost.
        ELSE
            _mi_from_bounds(_solve_lower(freq, freq, confidence), _solve_upper(freq, total, confidence))
            >= wanted - 1e-5
    END;
