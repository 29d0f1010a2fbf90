-- The best `keywords` of each group against all other text, in one pass: `part`, and the columns of `keywords`.
-- `group_column` names a column of `metadata` with a value for each doc_id. Documents without one are only part of the
-- rest. Each group keeps its `top_n` by the `measure`, or all for 0.
CREATE OR REPLACE MACRO group_keywords(
    group_column, source := 'tokens', metadata := 'documents', measure := 'conservative_log_ratio', top_n := 40,
    confidence := 0.99, ngram := 1, min_count := 1, min_docs := 1
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_groups AS (SELECT * FROM _parts_of(metadata, group_column)),

_sizes AS (SELECT * FROM _term_sizes('_source_ids', ngram)),

_parted AS MATERIALIZED (SELECT * FROM _sized_parts('_sizes', '_groups')),

_eligible AS (
    SELECT *
    FROM _group_tallies('_source_ids', '_source_lexicon', '_parted', ngram, min_count)
    WHERE greatest(docs, 1) >= min_docs
)

SELECT * FROM _group_keywords('_eligible', '_parted', measure, top_n, confidence);
