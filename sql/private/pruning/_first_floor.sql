-- A guess at the score of the last of the `top_n` best pairs among `n`. One that is too high costs a second count.
-- No pair's conservative MI is within five bits of log2(n), and robust MI nears that as the text grows for each row
-- that is wanted. The other measures that _reaching knows rise with the count.
CREATE OR REPLACE MACRO _first_floor(measure, n, top_n) AS
coalesce(
    CASE
        WHEN measure = 'conservative_mi' THEN log2(n) - 6.5 - log2(row_limit(top_n)) / 5
        WHEN measure = 'robust_mi' THEN log2(n) - greatest(17.7 - 0.55 * log2(n / row_limit(top_n)), 6.5)
        WHEN measure LIKE '%log_likelihood' THEN n / 25 / row_limit(top_n)
        WHEN measure = 't_score' THEN sqrt(n / 250 / row_limit(top_n))
        WHEN measure = 'n12' THEN n / 250 / row_limit(top_n)
    END,
    '-infinity'::DOUBLE
);
