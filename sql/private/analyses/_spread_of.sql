-- One row per word of some _numbered tokens, in documents of these (doc_id, size): id, freq, docs, design_effect.
CREATE OR REPLACE MACRO _spread_of(numbered, sizes) AS TABLE
WITH _sums AS (
    SELECT
        id,
        count(*) AS docs,
        sum(k)::BIGINT AS freq,
        sum(k::HUGEINT * k) AS squares,
        sum(k::HUGEINT * size) AS products
    FROM _document_counts(numbered, sizes)
    GROUP BY id
)

SELECT id, freq, docs, _design_effect(freq::DOUBLE, n, squares, products, size_squares) AS design_effect
FROM _sums, (SELECT sum(size)::DOUBLE AS n, sum(size::HUGEINT * size) AS size_squares FROM query_table(sizes));
