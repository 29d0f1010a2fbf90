-- The id of a model's word, which has a `number` of its own: four characters. An n-gram's `ids` are those of its words
-- in a row, so one short string is the key for any order. DuckDB keeps a trigram's in place, as it would a number.
CREATE OR REPLACE MACRO _model_id(word, number) AS
CASE word
    WHEN '<s>' THEN '<s> '
    WHEN '</s>' THEN '</s>'
    WHEN '<unk>' THEN '<?> '
    ELSE concat(
        chr((64 + (number >> 18))::INTEGER),
        chr((64 + ((number >> 12) & 63))::INTEGER),
        chr((64 + ((number >> 6) & 63))::INTEGER),
        chr((64 + (number & 63))::INTEGER)
    )
END;
