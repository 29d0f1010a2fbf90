-- Format 2 stores robust_mi and the margins of word sketches, and records which release wrote the SQL and the scores.
-- The blank digest marks the scores as stale, so the new column and table are filled next.
ALTER TABLE _pairs ADD COLUMN robust_mi DOUBLE;
CREATE TABLE _relation_counts (relation VARCHAR, collocate VARCHAR, n2 BIGINT);

CREATE OR REPLACE TABLE _colloc AS
SELECT 2 AS format_version, sql_digest, '0.1.0' AS sql_release, '' AS scores_digest, '0.1.0' AS scores_release
FROM _colloc;
