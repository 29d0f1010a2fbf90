-- Makes is_repeated what _repeats says, for the tokens past $after. _found_runs has their later runs.
CREATE TEMP TABLE _found_repeats AS
WITH _new_tokens AS NOT MATERIALIZED (
    SELECT sentence_id, position, word_id FROM _tokens WHERE position > $after
)

SELECT * FROM _repeats_among('_new_tokens', '_found_runs');

UPDATE _tokens SET is_repeated = FALSE
WHERE position > $after AND is_repeated AND NOT EXISTS (
    SELECT 1 FROM _found_repeats WHERE block = position >> 6 AND _has_bit(bits, position)
);

UPDATE _tokens SET is_repeated = TRUE
FROM _found_repeats
WHERE position > $after AND position >> 6 = block AND _has_bit(bits, position) AND NOT is_repeated;

DROP TABLE _found_repeats;

DROP TABLE _found_runs;
