-- Adds up the pairs that the batches counted.
CREATE TEMP TABLE _pair_changes AS
SELECT
    id1,
    id2,
    sum(freq)::BIGINT AS n12,
    if($is_one_document, 1, sum(docs) + count(DISTINCT edge_doc) FILTER (WHERE edge_doc > 0))::BIGINT AS docs
FROM _staged_pairs
GROUP BY id1, id2;
