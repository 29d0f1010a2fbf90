-- Turns over the marks at the positions of _wrong_marks, which are past $after.
UPDATE _tokens SET is_repeated = NOT is_repeated
FROM _wrong_marks
WHERE position > $after AND position >> 6 = block AND _has_bit(bits, position);
