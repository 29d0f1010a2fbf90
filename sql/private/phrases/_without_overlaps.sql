-- Hits with distinct starts, less each one that overlaps an earlier one that is kept.
CREATE OR REPLACE MACRO _without_overlaps(hits) AS TABLE
WITH _overlapping AS (
    SELECT *, sum(opens) OVER (PARTITION BY doc_id, sentence_id ORDER BY first_position) AS cluster
    FROM (
        SELECT
            *,
            coalesce(first_position > max(last_position) OVER (
                PARTITION BY doc_id, sentence_id ORDER BY first_position
                ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
            ), TRUE)::INTEGER AS opens
        FROM query_table(hits)
    )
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

SELECT doc_id, sentence_id, hit.starts AS first_position, hit.ends AS last_position FROM _kept;
