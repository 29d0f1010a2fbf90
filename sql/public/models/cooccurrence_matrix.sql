-- The positive pmi, conservative_mi or robust_mi of words up to `span` tokens apart, as a sparse matrix.
-- One row per cell: id1 and id2, which matrix_words spells, and score. Without `both_sides`, id1's word comes first.
-- Example: FROM cooccurrence_matrix(2, min_count := 5)
CREATE OR REPLACE MACRO cooccurrence_matrix(
    span := 5, source := 'tokens', measure := 'pmi', confidence := 0.99, min_count := 1, both_sides := TRUE
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_in_matrix AS MATERIALIZED (SELECT * FROM matrix_words(source, min_count)),

-- Neither bound is above the PMI, so they are solved only where that is positive.
_above_chance AS MATERIALIZED (
    SELECT *
    FROM _cooccurrences(span, '_source_ids', '_source_lexicon', '_in_matrix', both_sides, measure = 'robust_mi')
    WHERE n12 > _expected(n1, n2, n)
),

_by_pmi AS (SELECT w1, w2, pmi(n12, n1, n2, n) AS score FROM _above_chance),

_by_conservative_mi AS (SELECT w1, w2, conservative_mi AS score FROM _with_mi('_above_chance', confidence)),

_by_robust_mi AS (SELECT w1, w2, robust_mi AS score FROM _with_mi('_above_chance', confidence))

SELECT w1 AS id1, w2 AS id2, score
FROM query_table(
    CASE
        WHEN measure IN ('pmi', 'conservative_mi', 'robust_mi') THEN '_by_' || measure
        ELSE error(concat('A matrix cannot hold ', measure, '. Choose pmi, conservative_mi or robust_mi.'))
    END
)
WHERE score > 0;
