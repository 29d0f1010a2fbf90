-- The _witnesses that have some `trials`, with their number for a size. Those are counts _per_witness, of any items.
CREATE OR REPLACE MACRO _sized_by(witnesses, trials) AS TABLE
SELECT witness.* REPLACE (tried.size AS size, tried.repeated AS repeated)
FROM query_table(witnesses) AS witness
INNER JOIN (
    SELECT doc_id, passage, sum(k)::BIGINT AS size, sum(repeated)::BIGINT AS repeated
    FROM query_table(trials)
    GROUP BY doc_id, passage
) AS tried ON witness.doc_id IS NOT DISTINCT FROM tried.doc_id AND witness.passage = tried.passage;
