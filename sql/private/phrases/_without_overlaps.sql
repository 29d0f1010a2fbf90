-- Hits with distinct starts, less each one that overlaps an earlier one that is kept.
CREATE OR REPLACE MACRO _without_overlaps(hits) AS TABLE
WITH _ordered_hits AS MATERIALIZED (
    SELECT
        doc_id, sentence_id, first_position, last_position,
        coalesce(
            first_position > max(last_position) OVER (in_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), TRUE
        ) AS opens,
        opens AND coalesce(last_position < lead(first_position) OVER in_order, TRUE) AS is_alone
    FROM query_table(hits)
    WINDOW in_order AS (PARTITION BY doc_id, sentence_id ORDER BY first_position)
),

_overlapping AS (
    SELECT *, count_if(opens) OVER (PARTITION BY doc_id, sentence_id ORDER BY first_position) AS cluster
    FROM _ordered_hits
    WHERE NOT is_alone
),

_kept AS (
    SELECT
        doc_id,
        sentence_id,
        unnest(list_reduce(
            list_sort(list([{ 'starts': first_position, 'ends': last_position }])),
            lambda taken, offered: CASE WHEN offered[1].starts > taken[-1].ends THEN taken || offered ELSE taken END
        )) AS hit
    FROM _overlapping
    GROUP BY doc_id, sentence_id, cluster
)

SELECT doc_id, sentence_id, hit.starts AS first_position, hit.ends AS last_position FROM _kept
UNION ALL
SELECT doc_id, sentence_id, first_position, last_position FROM _ordered_hits WHERE is_alone;
