-- One row per document of a source's _ids: doc_id, where it `starts` and `ends`, its `size` in tokens and how many are
-- `repeated`, its `part` by the (doc_id, part) rows of `parts`, and that part's `part_number` in a person's order.
-- `is_cut` says that its part has too few documents for them to be witnesses. Copies do not make up the number.
CREATE OR REPLACE MACRO _document_extents(ids, parts) AS TABLE
WITH _measured AS (
    SELECT
        doc_id,
        min(position) AS starts,
        max(position) AS ends,
        count(*) AS size,
        count(*) FILTER (WHERE is_repeated) AS repeated,
        coalesce(bool_or(doc_is_witness), FALSE) AS is_chosen
    FROM query_table(ids)
    GROUP BY doc_id
)

SELECT
    _measured.*,
    given.part,
    (dense_rank() OVER (ORDER BY alphabetical(given.part), given.part))::INTEGER AS part_number,
    2 * repeated <= size AS is_original,
    NOT is_chosen AND _are_few(count_if(is_original) OVER (PARTITION BY given.part)) AS is_cut
FROM _measured
LEFT JOIN _or_no_parts(parts) AS given USING (doc_id);
