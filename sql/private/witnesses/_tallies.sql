-- One row per item and part, from counts _per_witness: the item, part_number, freq, docs, witnesses, as_name, and the
-- sums that a _design_effect takes. Repeated text is no witness, but whatever is seen has one.
CREATE OR REPLACE MACRO _tallies(counts, witnesses) AS TABLE
SELECT
    counted.* EXCLUDE (doc_id, passage, k, repeated, as_name),
    witness.part_number,
    sum(k)::BIGINT AS freq,
    count(CASE WHEN counted.passage = 0 THEN 1 END)
    -- DISTINCT would group all the counts once more, even where no document has passages.
    + coalesce(list_unique(list(witness.document) FILTER (WHERE counted.passage > 0)), 0)::BIGINT AS docs,
    greatest(count(CASE WHEN k > counted.repeated THEN 1 END), 1) AS witnesses,
    sum(as_name)::BIGINT AS as_name,
    sum(counted.repeated)::BIGINT AS repeated,
    sum((k - counted.repeated)::DOUBLE * (k - counted.repeated)) AS squares,
    sum((k - counted.repeated)::DOUBLE * (witness.size - witness.repeated)) AS products
FROM query_table(counts) AS counted
INNER JOIN (SELECT *, dense_rank() OVER (ORDER BY doc_id) AS document FROM query_table(witnesses)) AS witness
    ON counted.doc_id IS NOT DISTINCT FROM witness.doc_id AND counted.passage = witness.passage
GROUP BY ALL;
