-- The rows of a relation with first_position and last_position, once for each `block` that they reach, with its `bits`.
CREATE OR REPLACE MACRO _in_blocks(stretches) AS TABLE
SELECT *, _block_bits(block, first_position, last_position) AS bits
FROM (SELECT *, unnest(range(first_position >> 6, (last_position >> 6) + 1)) AS block FROM query_table(stretches));
