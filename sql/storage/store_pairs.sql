-- Scores and stores the pairs of _pairs_to_store, in their order. Naming each compression spares trying all the others.
CREATE OR REPLACE TABLE _pairs (
    w1 VARCHAR USING COMPRESSION zstd,
    w2 VARCHAR USING COMPRESSION zstd,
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
WITH _scored_pairs AS NOT MATERIALIZED (SELECT * FROM _bounded('_pairs_to_store', 0.99)),

-- Pairs that come as ids are spelled last, so that no step holds their words.
_spelled_scores AS NOT MATERIALIZED (SELECT * EXCLUDE (id1, id2) FROM _spelled_pairs('_scored_pairs', '_words'))

SELECT * FROM query_table(if($has_ids, '_spelled_scores', '_scored_pairs'));

CREATE OR REPLACE TABLE _pair_spectrum AS
SELECT r, sum(n_r)::BIGINT AS n_r
FROM (
    SELECT n12 AS r, count(*) AS n_r FROM _pairs_to_store GROUP BY n12
    UNION ALL
    SELECT r, n_r FROM _dropped WHERE r > 0 AND n_r > 0
)
GROUP BY r;

DROP TABLE _pairs_to_store;
