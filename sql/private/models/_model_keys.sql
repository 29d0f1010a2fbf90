-- The lexicon (id, word) of some distinct rows with a `word`, whose ids are keys. Materialise it, as for _lexicon.
-- A key has four characters, and an n-gram's `keys` are those of its words in a row. So one short string finds an
-- entry of any order, which a look-up needs: it learns the model's order only from the rows.
CREATE OR REPLACE MACRO _model_keys(vocabulary) AS TABLE
SELECT
    CASE word
        WHEN '<s>' THEN '<s> '
        WHEN '</s>' THEN '</s>'
        WHEN '<unk>' THEN '<?> '
        ELSE concat(
            chr(64 + (number >> 18)), chr(64 + (number >> 12) % 64), chr(64 + (number >> 6) % 64), chr(64 + number % 64)
        )
    END AS id,
    word
FROM (SELECT word, (row_number() OVER ())::INTEGER AS number FROM query_table(vocabulary));
