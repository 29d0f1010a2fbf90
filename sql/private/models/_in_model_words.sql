-- The tokens of a source, with the `id` of some model_words as their `word`. One that is not among them is <unk>.
CREATE OR REPLACE MACRO _in_model_words(source, lexicon) AS TABLE
WITH _ids_to_number AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_model_ids AS MATERIALIZED (
    SELECT found.id, coalesce(known.id, 0) AS word
    FROM _lexicon(source) AS found
    LEFT JOIN query_table(lexicon) AS known ON found.word = known.token
)

SELECT doc_id, sentence_id, position, _model_ids.word FROM _streamed('_ids_to_number') INNER JOIN _model_ids USING (id);
