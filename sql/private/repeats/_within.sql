-- The rows of a relation whose `position` is in a set of positions, kept as rows of `block` and _block_bits.
CREATE OR REPLACE MACRO _within(placed, blocks) AS TABLE
SELECT *
FROM query_table(placed) AS spot
SEMI JOIN query_table(blocks) AS wanted ON spot.position >> 6 = wanted.block AND _has_bit(wanted.bits, spot.position);
