-- Every row of a relation that has the columns n12, n1, n2 and n, with `expected` and each measure added.
CREATE OR REPLACE MACRO score_counts(counts, confidence := 0.99) AS TABLE
WITH _checked_counts AS MATERIALIZED (
    SELECT * REPLACE (
        _whole_count(n12) AS n12, _whole_count(n1) AS n1, _whole_count(n2) AS n2, _whole_count(n) AS n
    )
    FROM query_table(counts)
    WHERE _possible_counts(n12::DOUBLE, n1::DOUBLE, n2::DOUBLE, n::DOUBLE) IS NOT FALSE
),

_counts_with_mi AS (
    SELECT * FROM _with_mi('_checked_counts', confidence)
)

SELECT * FROM _with_measures('_counts_with_mi', confidence);
