-- `_hit_counts` within each of some (doc_id, part).
CREATE OR REPLACE MACRO _group_hit_counts(hits, before, after, ids, lexicon, parts, label) AS TABLE
WITH _nodes AS MATERIALIZED (SELECT doc_id, sentence_id, first_position, last_position FROM query_table(hits)),

_near_ids AS NOT MATERIALIZED (SELECT * FROM _around_hits('_nodes', before, after, ids)),

_near_nodes AS (SELECT * FROM _spelled('_near_ids', lexicon))

SELECT * FROM _counts_in_parts('_near_nodes', '_nodes', ids, lexicon, parts, label);
