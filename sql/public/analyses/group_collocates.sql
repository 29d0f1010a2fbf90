-- The best `collocates` of a node in each group, as if that were all the text: `part`, and the columns of `collocates`.
-- `group_column` names a column of `metadata` with a value for each doc_id. Documents without one are left out. Each
-- group keeps its `top_n` by the `measure`, or all for 0.
CREATE OR REPLACE MACRO group_collocates(
    node, group_column, before := 5, after := 5, source := 'tokens', metadata := 'documents',
    measure := 'conservative_mi', top_n := 40, confidence := 0.99
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_node_hits AS (SELECT * FROM _hits(node, '_source_words')),

_groups AS (SELECT * FROM _parts_of(metadata, group_column)),

_group_counts AS MATERIALIZED (
    SELECT *
    FROM _group_hit_counts(
        '_node_hits', before, after, '_source_ids', '_source_lexicon', '_groups', nfc_normalize(node)
    )
)

SELECT * FROM _best_of_parts('_group_counts', measure, top_n, confidence);
