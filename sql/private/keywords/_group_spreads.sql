-- The _spread of some items in their own part and, with `is_rest`, in all the others, as _own_and_rest counts them.
CREATE OR REPLACE MACRO _group_spreads(items, counts, pieces) AS TABLE
WITH _each_part AS (SELECT DISTINCT 0 AS word, part_number FROM query_table(items)),

-- The sizes are the tallies of a word that every token is.
_every_token AS (SELECT 0 AS word, doc_id, passage, size AS k, repeated FROM query_table(pieces)),

_side_sizes AS MATERIALIZED (
    SELECT part_number, is_rest, freq AS size, repeated, witnesses, squares AS size_squares
    FROM _own_and_rest('_each_part', '_every_token', pieces)
),

_side_tallies AS MATERIALIZED (SELECT * FROM _own_and_rest(items, counts, pieces)),

_own_sizes AS (SELECT * FROM _side_sizes WHERE NOT is_rest),

_own_tallies AS (SELECT * FROM _side_tallies WHERE NOT is_rest),

_rest_sizes AS (SELECT * FROM _side_sizes WHERE is_rest),

_rest_tallies AS (SELECT * FROM _side_tallies WHERE is_rest)

SELECT *, FALSE AS is_rest FROM _spread(items, '_own_tallies', '_own_sizes')
UNION ALL
SELECT *, TRUE AS is_rest FROM _spread(items, '_rest_tallies', '_rest_sizes');
