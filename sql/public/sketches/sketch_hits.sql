-- The hits behind a `word_sketch`, each from the lemma to its collocate or back, with `relation` and `collocate`.
CREATE OR REPLACE MACRO sketch_hits(lemma, pos := NULL, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (
    SELECT * FROM _ids(source)
)

SELECT doc_id, sentence_id, first_position, last_position, _relation_title(relation, word) AS relation, collocate
FROM _sightings([lemma], pos, '_source_ids');
