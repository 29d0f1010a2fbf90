-- Whether the _block_bits of a position's block have that position.
CREATE OR REPLACE MACRO _has_bit(bits, place) AS
(bits >> (place & 63)::UBIGINT) & 1::UBIGINT = 1::UBIGINT;
