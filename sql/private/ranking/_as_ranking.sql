-- Some _leading_pairs in order, with every measure, and whether each is `supported`: surely above chance.
CREATE OR REPLACE MACRO _as_ranking(leaders, measure, confidence, top_n) AS TABLE
WITH _shown_pairs AS MATERIALIZED (
    SELECT *
    FROM query_table(leaders)
    QUALIFY
        _is_shown(_has_evidence(_score, _pair_measure(measure)), _pair_measure(measure), coalesce(top_n, 40))
        AND _can_rank(measure, count(*) OVER (), count(docs) OVER ())
),

_bounded_leaders AS (
    SELECT * FROM _with_bounds('_shown_pairs', '_shown_pairs', confidence)
)

SELECT
    COLUMNS(lambda name: name NOT IN ('_score', '_tie', 'part_number', 'witnesses')),
    witnesses,
    coalesce(robust_mi, conservative_mi) > 0 AS supported
FROM _with_measures('_bounded_leaders')
ORDER BY part_number, _score DESC, _tie DESC, w1, w2;
