-- The hits behind a `word_sketch`, each from the lemma to its collocate or back, with `relation` and `collocate`.
-- Example: FROM sketch_hits('time')
CREATE OR REPLACE MACRO sketch_hits(lemma, pos := NULL, source := 'tokens', hits := NULL) AS TABLE
WITH _parsed AS MATERIALIZED (SELECT * FROM _with_grammar(source, lemma, hits)),

_any_uses AS MATERIALIZED (SELECT * FROM _lemma_uses(lemma, '_parsed', hits)),

_uses AS (SELECT * FROM _any_uses AS used, _chosen_tags('_any_uses', pos) WHERE coalesce(used.pos, '') GLOB tags)

SELECT doc_id, sentence_id, first_position, last_position, _relation_title(relation, word) AS relation, collocate
FROM _link_sightings('_uses', '_parsed');
