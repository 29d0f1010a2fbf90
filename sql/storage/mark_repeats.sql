-- Makes is_repeated what _repeats says.
CREATE TEMP TABLE _wrong_marks AS
SELECT position
FROM _tokens
LEFT JOIN _repeats('_tokens') ON position >> 6 = block
WHERE is_repeated <> coalesce(_has_bit(bits, position), FALSE);

UPDATE _tokens SET is_repeated = NOT is_repeated WHERE position IN (SELECT _wrong_marks.position FROM _wrong_marks);

DROP TABLE _wrong_marks;
