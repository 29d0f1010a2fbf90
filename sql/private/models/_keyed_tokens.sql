-- A source with the keys of some _model_keys for words. A word that the model lacks is <unk>.
CREATE OR REPLACE MACRO _keyed_tokens(source, lexicon) AS TABLE
WITH _test_keys AS MATERIALIZED (
    SELECT found.id, coalesce(known.id, '<?> ') AS word
    FROM _lexicon(source) AS found
    LEFT JOIN query_table(lexicon) AS known ON _escaped(found.word) = known.word
)

SELECT doc_id, sentence_id, position, _test_keys.word FROM _ids(source) INNER JOIN _test_keys USING (id);
