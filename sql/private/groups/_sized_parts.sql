-- Some (doc_id, size) with their `part`, which may be NULL, and its `part_number` in the order that a person expects.
CREATE OR REPLACE MACRO _sized_parts(sizes, parts) AS TABLE
SELECT
    sized.doc_id,
    sized.size,
    given.part,
    dense_rank() OVER (ORDER BY alphabetical(given.part), given.part) AS part_number
FROM query_table(sizes) AS sized
LEFT JOIN query_table(parts) AS given USING (doc_id);
