-- The tokens of `placed`, such as 'tokens', that lie in some rows of `stretches`, each with its `stretch_start`.
-- Example: WITH cut AS (FROM stretches(['kind'])) FROM in_stretches('tokens', 'cut')
CREATE OR REPLACE MACRO in_stretches(placed, stretches) AS TABLE
SELECT token.*, stretch._starts AS stretch_start
FROM query_table(placed) AS token
INNER JOIN (
    -- A join on blocks of positions needs neither a sort of the tokens nor a row for each.
    SELECT stretch_start AS _starts, stretch_end AS _ends, unnest(range(_starts >> 5, (_ends >> 5) + 1)) AS _block
    FROM query_table(stretches)
) AS stretch ON token.position >> 5 = _block AND token.position BETWEEN _starts AND _ends;
