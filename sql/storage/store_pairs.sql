-- Scores and stores the pairs. The frequent ones go first: they hold the best scores,
-- so a query for the top of the ranking can skip the row groups that follow.
CREATE OR REPLACE TABLE _pairs AS
WITH _frequent AS NOT MATERIALIZED (
    SELECT * FROM _pairs_to_store WHERE n12 >= 3
)

SELECT * FROM _with_mi('_frequent', 0.99);

INSERT INTO _pairs
WITH _rare AS NOT MATERIALIZED (
    SELECT * FROM _pairs_to_store WHERE n12 < 3
)

SELECT * FROM _with_mi('_rare', 0.99);

CREATE OR REPLACE TABLE _pair_spectrum AS
SELECT r, sum(n_r)::BIGINT AS n_r
FROM (
    SELECT n12 AS r, count(*) AS n_r FROM _pairs_to_store GROUP BY n12
    UNION ALL
    SELECT r, n_r FROM _dropped WHERE r > 0 AND n_r > 0
)
GROUP BY r;

DROP TABLE _pairs_to_store;
