-- A set of positions is kept as rows of a `block`, position >> 6, with a bit for each of its 64. These are the bits of
-- a block from one position to another.
CREATE OR REPLACE MACRO _block_bits(block, first_position, last_position) AS
(~0::UBIGINT >> (63 - least(last_position - 64 * block, 63))::UBIGINT)
& ~((1::UBIGINT << greatest(first_position - 64 * block, 0)::UBIGINT) - 1::UBIGINT);
