-- One row per part of speech of a lemma, the commonest first: a `pos` that chooses it in `word_sketch`, and its `uses`.
-- Example: FROM sketch_classes('time')
CREATE OR REPLACE MACRO sketch_classes(lemma, source := 'tokens', hits := NULL) AS TABLE
WITH _parsed AS (SELECT * FROM _with_grammar(source, lemma, hits)),

_uses AS (SELECT * FROM _lemma_uses(lemma, '_parsed', hits))

SELECT * FROM _tag_classes('_uses');
