-- How well each measure finds the true pairs (w1, w2) of the relation `gold`. `scores` names a ranking such as
-- `collocations`; its n12 and each numeric column that is no count are judged. One row per measure: measure,
-- precision_at_n for the best `top_n` (0 for all), average_precision, candidates, true_pairs (those among the
-- candidates). A robust measure's ties fall to the conservative one. Both figures are means over every order of the
-- pairs that still tie.
-- Example: WITH gold (w1, w2) AS (VALUES ('same', 'time'), ('of', 'the')) FROM evaluate('collocations', 'gold')
CREATE OR REPLACE MACRO evaluate(scores, gold, top_n := 100) AS TABLE
SELECT
    measure,
    max(_expected_hits(listed, tied, hits, higher, higher_hits) / listed)
    FILTER (WHERE listed BETWEEN higher + 1 AND higher + tied) AS precision_at_n,
    -- McSherry and Najork (2008): the chance that a place in the tie is true, times the precision there if it is.
    sum(
        CASE
            WHEN hits > 0
                THEN hits / tied * list_sum(list_transform(
                    range(tied),
                    lambda place: (higher_hits + 1 + place * (hits - 1) / greatest(tied - 1, 1)) / (higher + place + 1)
                ))
        END
    ) / true_pairs AS average_precision,
    candidates,
    true_pairs
FROM (SELECT *, least(row_limit(top_n, 100), candidates) AS listed FROM _tie_groups(scores, gold))
GROUP BY measure, candidates, true_pairs
-- Sums differ in their last digits, which must not order a tie.
ORDER BY round(average_precision, 12) DESC, measure;
