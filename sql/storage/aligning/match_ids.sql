-- Finds the sides of segments among the (doc_id, first_position, last_position, id) of _identified, in the documents
-- of _members. An id that comes back in a language, after others or in another document, is no guide.
CREATE TEMP TABLE _id_runs AS
WITH _in_order AS (
    SELECT
        *,
        coalesce(id <> lag(id) OVER (PARTITION BY doc_id ORDER BY first_position), TRUE) AS starts_run
    FROM _identified
    INNER JOIN _members USING (doc_id)
    WHERE id IS NOT NULL
)

SELECT
    text_id, id, doc_id, min(first_position) AS first_position, max(last_position) AS last_position,
    sum(count_if(starts_run)) OVER (PARTITION BY text_id, id, variety) > 1 AS is_ambiguous
FROM _in_order
GROUP BY text_id, id, doc_id, variety;

CREATE TEMP TABLE _new_sides AS
SELECT
    min(first_position) OVER (PARTITION BY text_id, id) AS segment, doc_id, first_position, last_position, 1 AS score
FROM _id_runs
WHERE NOT is_ambiguous
QUALIFY count(*) OVER (PARTITION BY text_id, id) > 1;
