-- Scores the stored pairs again. Only the scores that change are written, so the file does not grow by a table.
CREATE TEMP TABLE _rescored AS
WITH _kinds_of_pair AS MATERIALIZED (
    SELECT DISTINCT n12, n1, n2, n, docs FROM _pairs
)

SELECT * FROM _with_mi('_kinds_of_pair', 0.99);

UPDATE _pairs SET conservative_mi = _rescored.conservative_mi
FROM _rescored
WHERE
    _pairs.n12 = _rescored.n12 AND _pairs.n1 = _rescored.n1 AND _pairs.n2 = _rescored.n2 AND _pairs.n = _rescored.n
    AND _pairs.docs IS NOT DISTINCT FROM _rescored.docs
    AND _pairs.conservative_mi IS DISTINCT FROM _rescored.conservative_mi;

UPDATE _pairs SET robust_mi = _rescored.robust_mi
FROM _rescored
WHERE
    _pairs.n12 = _rescored.n12 AND _pairs.n1 = _rescored.n1 AND _pairs.n2 = _rescored.n2 AND _pairs.n = _rescored.n
    AND _pairs.docs IS NOT DISTINCT FROM _rescored.docs
    AND _pairs.robust_mi IS DISTINCT FROM _rescored.robust_mi;

DROP TABLE _rescored;
