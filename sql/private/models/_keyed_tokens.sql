-- A source with the keys of some _model_keys for words. A word that the model lacks is <unk>.
CREATE OR REPLACE MACRO _keyed_tokens(source, lexicon) AS TABLE
WITH _test_words AS MATERIALIZED (
    SELECT coalesce(known.id, '<?> ') AS id, found.word
    FROM _lexicon(source) AS found
    LEFT JOIN query_table(lexicon) AS known ON _escaped(found.word) = known.word
)

SELECT * FROM _numbered(source, '_test_words');
