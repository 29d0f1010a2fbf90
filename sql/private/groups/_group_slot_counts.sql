-- `_slot_counts` within each of some (doc_id, part).
CREATE OR REPLACE MACRO _group_slot_counts(hits, candidates, ids, lexicon, parts, label) AS TABLE
WITH _filled AS MATERIALIZED (SELECT word, doc_id, 1 AS near, 0 AS as_node FROM _fillers(hits, ids, lexicon)),

_could_fill AS MATERIALIZED (
    SELECT doc_id, id
    FROM query_table(ids)
    WHERE position IN (SELECT candidate.position FROM query_table(candidates) AS candidate)
)

SELECT * FROM _counts_in_parts('_filled', '_filled', '_could_fill', lexicon, parts, label);
