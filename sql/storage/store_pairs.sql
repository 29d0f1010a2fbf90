-- Scores and stores the pairs of _pairs_to_store, in their order. Naming each compression spares trying all the others.
CREATE OR REPLACE TABLE _pairs (
    w1 VARCHAR USING COMPRESSION dict_fsst,
    w2 VARCHAR USING COMPRESSION dict_fsst,
    n12 BIGINT USING COMPRESSION rle,
    n1 BIGINT USING COMPRESSION bitpacking,
    n2 BIGINT USING COMPRESSION rle,
    n BIGINT USING COMPRESSION rle,
    docs BIGINT USING COMPRESSION rle,
    conservative_mi DOUBLE USING COMPRESSION rle,
    robust_mi DOUBLE USING COMPRESSION rle,
    conservative_mi_reverse DOUBLE USING COMPRESSION rle,
    conservative_log_dice DOUBLE USING COMPRESSION rle,
    conservative_delta_p DOUBLE USING COMPRESSION rle,
    conservative_log_ratio DOUBLE USING COMPRESSION rle,
    robust_log_dice DOUBLE USING COMPRESSION rle,
    witnesses BIGINT USING COMPRESSION rle
);

INSERT INTO _pairs BY NAME
WITH _witnessed AS NOT MATERIALIZED (
    SELECT * REPLACE (if(witnesses = 0, 1, witnesses) AS witnesses) FROM _pairs_to_store
)

SELECT * FROM _bounded('_witnessed', 0.99);

CREATE OR REPLACE TABLE _unwitnessed_pairs AS SELECT w1, w2 FROM _pairs_to_store WHERE witnesses = 0;

CREATE OR REPLACE TABLE _pair_spectrum AS
SELECT r, sum(n_r)::BIGINT AS n_r
FROM (
    SELECT n12 AS r, count(*) AS n_r FROM _pairs_to_store GROUP BY n12
    UNION ALL
    SELECT r, n_r FROM _dropped WHERE r > 0 AND n_r > 0
)
GROUP BY r;

DROP TABLE _pairs_to_store;
