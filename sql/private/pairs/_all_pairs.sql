-- One row per pair of a _pair_kind in a source: w1, w2, n12, n1, n2, n, docs, witnesses.
CREATE OR REPLACE MACRO _all_pairs(source, kind) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_all_margins AS MATERIALIZED (SELECT * FROM _word_margins('_source_ids', '_source_lexicon', kind))

SELECT * EXCLUDE (as_name)
FROM _pair_counts('_source_ids', '_source_lexicon', '_all_margins', kind, '_source_witnesses');
