-- Every row of a relation that has the columns n12, n1, n2 and n, with `expected` and each measure added.
-- The robust measures need `witnesses` too, or else `docs`, and are NULL without both.
-- Example: WITH counts (n12, n1, n2, n) AS (VALUES (10, 40, 25, 10000)) FROM score_counts('counts')
CREATE OR REPLACE MACRO score_counts(counts, confidence := 0.99) AS TABLE
WITH _given_counts AS (
    SELECT
        * REPLACE (_whole_count(n12) AS n12, _whole_count(n1) AS n1, _whole_count(n2) AS n2, _whole_count(n) AS n)
    FROM query_table(counts)
    WHERE _possible_counts(n12::DOUBLE, n1::DOUBLE, n2::DOUBLE, n::DOUBLE) IS NOT FALSE
),

-- The given row is carried as one value, so that it comes back with just the columns that it had.
_checked_counts AS MATERIALIZED (
    SELECT
        _given_counts AS _given_row, n12, n1, n2, n,
        NULL::BIGINT AS docs, docs AS witnesses, _whole_count(try_cast(witnesses AS DOUBLE)) AS _witnesses
    FROM _given_counts
),

_with_witnesses AS NOT MATERIALIZED (
    SELECT _given_row, n12, n1, n2, n, _witnesses AS witnesses
    FROM _checked_counts
    WHERE _possible_docs(n12, _witnesses) IS NOT FALSE
)

SELECT _given_row.*, * EXCLUDE (_given_row, n12, n1, n2, n, witnesses) FROM _scored('_with_witnesses', confidence);
