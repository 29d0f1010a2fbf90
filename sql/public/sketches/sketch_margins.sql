-- One row per relation and collocate of a source, with its count over all words as n2. To sketch many words of a source
-- whose margins are not stored, keep these in a table, and give that to `word_sketch`.
-- Example: FROM sketch_margins()
CREATE OR REPLACE MACRO sketch_margins(source := 'tokens') AS TABLE
WITH _all_parsed AS NOT MATERIALIZED (SELECT * FROM _with_grammar(source)),

_counted_margins AS (SELECT * FROM _relation_margins('_all_parsed'))

SELECT relation, collocate, n2
FROM _stored_or(source, '_relation_counts', '_counted_margins', applies := _stores('deprel') AND _stores('lemma'));
