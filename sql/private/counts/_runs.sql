-- The definition of adjacency. One row per token of a relation that has no NULL `word`: its columns, such as doc_id,
-- sentence_id and position, its word as w1, and as w2 to w8 the next words of its sentence, until a gap or until there
-- are `longest`. Spark runs this body too, so it keeps to SQL that sqlglot translates.
CREATE OR REPLACE MACRO _runs(numbered, longest) AS TABLE
SELECT
    *,
    word AS w1,
    CASE
        WHEN
            longest > 1 AND lead(position, 1) OVER w = position + 1
            AND (lead(sentence_id, 1) OVER w IS NOT DISTINCT FROM sentence_id)
            THEN lead(word, 1) OVER w
    END AS w2,
    CASE
        WHEN
            longest > 2 AND lead(position, 2) OVER w = position + 2
            AND (lead(sentence_id, 2) OVER w IS NOT DISTINCT FROM sentence_id)
            THEN lead(word, 2) OVER w
    END AS w3,
    CASE
        WHEN
            longest > 3 AND lead(position, 3) OVER w = position + 3
            AND (lead(sentence_id, 3) OVER w IS NOT DISTINCT FROM sentence_id)
            THEN lead(word, 3) OVER w
    END AS w4,
    CASE
        WHEN
            longest > 4 AND lead(position, 4) OVER w = position + 4
            AND (lead(sentence_id, 4) OVER w IS NOT DISTINCT FROM sentence_id)
            THEN lead(word, 4) OVER w
    END AS w5,
    CASE
        WHEN
            longest > 5 AND lead(position, 5) OVER w = position + 5
            AND (lead(sentence_id, 5) OVER w IS NOT DISTINCT FROM sentence_id)
            THEN lead(word, 5) OVER w
    END AS w6,
    CASE
        WHEN
            longest > 6 AND lead(position, 6) OVER w = position + 6
            AND (lead(sentence_id, 6) OVER w IS NOT DISTINCT FROM sentence_id)
            THEN lead(word, 6) OVER w
    END AS w7,
    CASE
        WHEN
            longest > 7 AND lead(position, 7) OVER w = position + 7
            AND (lead(sentence_id, 7) OVER w IS NOT DISTINCT FROM sentence_id)
            THEN lead(word, 7) OVER w
    END AS w8
FROM query_table(numbered)
WINDOW w AS (PARTITION BY doc_id ORDER BY sentence_id, position);
