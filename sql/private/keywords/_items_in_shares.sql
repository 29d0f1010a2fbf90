-- The rows of `counts` (word, whole) beside each of `shares` (whole, part_number) whose (word, part_number) is in
-- `items`. Each share goes through its whole's words or through its part's items, whichever are fewer. Either way alone
-- is quadratic: the one for a debate of many speakers, and the other for a speaker of many debates.
CREATE OR REPLACE MACRO _items_in_shares(items, counts, shares) AS TABLE
WITH _routed AS MATERIALIZED (
    SELECT share.*, of_whole.words <= of_part.words AS is_by_whole
    FROM query_table(shares) AS share
    INNER JOIN (SELECT whole, count(*) AS words FROM query_table(counts) GROUP BY whole) AS of_whole USING (whole)
    INNER JOIN (SELECT part_number, count(*) AS words FROM query_table(items) GROUP BY part_number) AS of_part
        USING (part_number)
),

_by_part AS MATERIALIZED (
    SELECT _routed.*, word FROM _routed INNER JOIN query_table(items) USING (part_number) WHERE NOT is_by_whole
)

SELECT *
FROM query_table(counts)
INNER JOIN _routed USING (whole)
SEMI JOIN query_table(items) USING (word, part_number)
WHERE is_by_whole
UNION ALL BY NAME
SELECT * FROM query_table(counts) INNER JOIN _by_part USING (word, whole);
