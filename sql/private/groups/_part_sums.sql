-- One row per word of some _numbered tokens and part of some _sized_parts that has it, with the sums over its
-- documents that a _design_effect takes: id, part_number, freq, docs, squares, products.
CREATE OR REPLACE MACRO _part_sums(numbered, parted) AS TABLE
SELECT
    id,
    part_number::INTEGER AS part_number,
    sum(k)::BIGINT AS freq,
    count(*) AS docs,
    sum(k::DOUBLE * k) AS squares,
    sum(k::DOUBLE * size) AS products
FROM (SELECT word AS id, doc_id, count(*) AS k FROM query_table(numbered) GROUP BY word, doc_id)
INNER JOIN query_table(parted) USING (doc_id)
GROUP BY id, part_number;
