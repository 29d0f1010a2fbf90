-- The rows of `frequency`, from the counts of items in documents (item, listed, doc_id, k), for the (doc_id, part)
-- rows of `parts`. Items are in the order of `listed`, and then the most frequent first.
CREATE OR REPLACE MACRO _frequencies(counts, ids, parts, confidence, top_n, min_count, min_docs) AS TABLE
WITH _sizes AS (SELECT * FROM _document_sizes(ids)),

_parted AS MATERIALIZED (SELECT * FROM _sized_parts('_sizes', parts)),

_part_sizes AS (
    SELECT part_number, any_value(part) AS part, sum(size)::BIGINT AS n, sum(size::HUGEINT * size) AS size_squares
    FROM _parted
    GROUP BY part_number
),

_item_counts AS MATERIALIZED (
    SELECT * FROM query_table(counts)
),

_items AS MATERIALIZED (
    SELECT item, min(listed) AS listed_first, sum(k) AS total
    FROM _item_counts
    GROUP BY item
    HAVING greatest(total, 1) >= min_count AND greatest(count_if(k > 0), 1) >= min_docs
    ORDER BY listed_first, total DESC, item
    LIMIT row_limit(top_n, 0)
),

_item_sums AS (
    SELECT
        item,
        part_number,
        sum(k)::BIGINT AS freq,
        count(*) AS docs,
        sum(k::HUGEINT * k) AS squares,
        sum(k::HUGEINT * size) AS products
    FROM _item_counts
    INNER JOIN _parted USING (doc_id)
    GROUP BY item, part_number
),

_cells AS MATERIALIZED (
    SELECT
        _items.*,
        _part_sizes.*,
        coalesce(summed.freq, 0) AS found,
        coalesce(summed.docs, 0) AS found_in,
        coalesce(_design_effect(summed.freq::DOUBLE, n::DOUBLE, squares, products, size_squares), 1) AS effect,
        -- Rounding keeps noise in the last bits from moving a floor or a ceiling.
        round(found / effect, 7) AS events,
        round(n / effect, 7) AS trials,
        [floor(events), ceil(trials), least(ceil(events), floor(trials)), floor(trials)]::BIGINT[] AS deflated
    FROM _items
    CROSS JOIN _part_sizes
    LEFT JOIN _item_sums AS summed USING (item, part_number)
),

_rate_bounds AS MATERIALIZED (
    SELECT
        deflated,
        theta_lower(least(deflated[1], deflated[2]), deflated[2], confidence) AS lower_rate,
        theta_upper(deflated[3], deflated[4], confidence) AS upper_rate
    FROM (SELECT DISTINCT deflated FROM _cells)
)

SELECT
    item,
    found AS freq,
    found_in AS docs,
    n AS tokens,
    1e6 * found / n AS per_million,
    1e6 * lower_rate AS per_million_lower,
    1e6 * upper_rate AS per_million_upper,
    part
FROM _cells
INNER JOIN _rate_bounds USING (deflated)
ORDER BY listed_first, total DESC, item, part_number;
