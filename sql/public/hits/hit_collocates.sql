-- `collocates`, for any `hits`: a relation with doc_id, sentence_id, first_position and last_position. w1 is `label`.
CREATE OR REPLACE MACRO hit_collocates(
    hits, before := 5, after := 5, source := 'tokens', confidence := 0.99, label := 'hits'
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_node_counts AS MATERIALIZED (
    SELECT * FROM _hit_counts(hits, before, after, '_source_ids', '_source_lexicon', label)
)

SELECT * EXCLUDE (node_log_dice), node_log_dice FROM _scored('_node_counts', confidence);
