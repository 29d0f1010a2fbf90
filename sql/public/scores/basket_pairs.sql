-- One row per pair of items that share a basket, from a relation with the columns `basket` and `item`, with the columns
-- of `collocations`. w1 sorts before w2. n counts the baskets, n1 and n2 those with each item, and n12 and docs those
-- with both. An item counts once in a basket, and a basket whose item is NULL is empty.
-- Example: WITH sales (basket, item) AS (VALUES (1, 'tea'), (1, 'milk'), (2, 'rum')) FROM basket_pairs('sales')
CREATE OR REPLACE MACRO basket_pairs(baskets, confidence := 0.99) AS TABLE
WITH _contents AS MATERIALIZED (
    SELECT DISTINCT basket, item FROM query_table(baskets) WHERE basket IS NOT NULL
),

_items AS MATERIALIZED (
    SELECT item, count(*) AS freq FROM _contents GROUP BY item
),

_together AS (
    SELECT earlier.item AS w1, later.item AS w2, count(*) AS n12
    FROM _contents AS earlier
    INNER JOIN _contents AS later ON earlier.basket = later.basket AND earlier.item < later.item
    GROUP BY earlier.item, later.item
),

_basket_counts AS MATERIALIZED (
    SELECT
        w1,
        w2,
        n12,
        first_item.freq AS n1,
        second_item.freq AS n2,
        (SELECT count(DISTINCT basket) FROM _contents) AS n,
        n12 AS docs
    FROM _together
    INNER JOIN _items AS first_item ON _together.w1 = first_item.item
    INNER JOIN _items AS second_item ON _together.w2 = second_item.item
)

SELECT * FROM score_counts('_basket_counts', confidence);
