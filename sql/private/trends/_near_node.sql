-- One row per word and document in the windows of a node, as `collocates` counts them: item, doc_id, k.
CREATE OR REPLACE MACRO _near_node(node, before, after, ids, lexicon) AS TABLE
WITH _source_words AS NOT MATERIALIZED (SELECT * FROM _spelled(ids, lexicon)),

_node_hits AS (SELECT * FROM _hits(node, '_source_words')),

_near_ids AS NOT MATERIALIZED (SELECT * FROM _around_hits('_node_hits', before, after, ids))

SELECT word AS item, doc_id, sum(near - as_node)::BIGINT AS k
FROM _spelled('_near_ids', lexicon)
WHERE near > as_node
GROUP BY word, doc_id;
