-- Scores and stores the pairs. In this order equal counts, and so equal scores, make runs that take little room. The best
-- scores come early too, so a query for the top of a ranking skips the row groups that follow.
CREATE TEMP TABLE _pairs_in_order AS
SELECT * FROM _pairs_to_store ORDER BY n12 DESC, docs DESC, n2 ASC, n1 ASC;

CREATE OR REPLACE TABLE _pairs AS
WITH _bounded_ids AS (
    SELECT * FROM _bounded('_pairs_in_order', 0.99)
)

SELECT * FROM _spelled_pairs('_bounded_ids', '_words');

CREATE OR REPLACE TABLE _pair_spectrum AS
SELECT r, sum(n_r)::BIGINT AS n_r
FROM (
    SELECT n12 AS r, count(*) AS n_r FROM _pairs_in_order GROUP BY n12
    UNION ALL
    SELECT r, n_r FROM _dropped WHERE r > 0 AND n_r > 0
)
GROUP BY r;

DROP TABLE _pairs_in_order;
DROP TABLE _pairs_to_store;
