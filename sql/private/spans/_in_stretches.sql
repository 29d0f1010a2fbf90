-- Tokens of the corpus, each with the `_starts` of the one of some _stretches that it lies in.
CREATE OR REPLACE MACRO _in_stretches(placed, stretches) AS TABLE
SELECT token.*, _starts
FROM query_table(placed) AS token
INNER JOIN (
    -- A join on blocks of positions needs neither a sort of the tokens nor a row for each.
    SELECT _starts, _ends, unnest(range(_starts >> 5, (_ends >> 5) + 1)) AS _block FROM query_table(stretches)
) ON token.position >> 5 = _block AND token.position BETWEEN _starts AND _ends;
