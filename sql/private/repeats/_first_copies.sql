-- One row per repeated passage, where it first occurs: doc_id, sentence_id, first_position, last_position, copies,
-- docs. A passage is _counted_runs that overlap and have as many copies.
CREATE OR REPLACE MACRO _first_copies(stored) AS TABLE
WITH _in_reading_order AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, first_position, last_position, copies, docs, earlier_position IS NULL AS is_first
    FROM _counted_runs(stored)
    ORDER BY first_position, last_position, copies
),

_joined_runs AS NOT MATERIALIZED (
    SELECT
        *,
        CASE WHEN lag(last_position) OVER () >= first_position THEN lag(copies) OVER () END AS copies_before,
        CASE WHEN lead(first_position) OVER () <= last_position THEN lead(copies) OVER () END AS copies_after,
        lag(is_first) OVER () AND copies_before = copies AS goes_on
    FROM _in_reading_order
),

_numbered_runs AS (
    SELECT *, sum((goes_on IS NOT TRUE)::INTEGER) OVER (ORDER BY first_position, last_position) AS passage
    FROM _joined_runs
    WHERE is_first
)

SELECT
    min(doc_id) AS doc_id,
    min(sentence_id) AS sentence_id,
    min(first_position) AS first_position,
    max(last_position) AS last_position,
    min(copies) AS copies,
    min(docs) AS docs
FROM _numbered_runs
GROUP BY passage
-- Two copies of a footer may happen to follow the same word or two, and that is no passage of its own.
HAVING count(*) >= 8 OR bool_or(greatest(copies_before, copies_after) > copies) IS NOT TRUE;
