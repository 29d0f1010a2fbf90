-- The `text` of some excerpts, by their `place`, as it was written. They are as for _stored_text. The tokens that a
-- relation of (place, position) lists are between ⟦ and ⟧.
CREATE OR REPLACE MACRO _side_texts(excerpts, marked) AS TABLE
WITH _with_marks AS (
    SELECT
        place,
        position,
        space,
        written,
        mark.position IS NOT NULL AS is_marked,
        is_marked AND lag(is_marked, 1, FALSE) OVER in_order IS FALSE AS opens,
        is_marked AND lead(is_marked, 1, FALSE) OVER in_order IS FALSE AS closes
    FROM _stored_text(excerpts)
    LEFT JOIN query_table(marked) AS mark USING (place, position)
    WINDOW in_order AS (PARTITION BY place ORDER BY position)
),

_side_lines AS (
    SELECT
        place,
        count(space) < count(*) AS is_bare,
        string_agg(if(space = 0, '', ' ') || if(opens, '⟦', '') || written || if(closes, '⟧', ''), '' ORDER BY position)
            AS line
    FROM _with_marks
    GROUP BY place
)

SELECT place, _trimmed(if(is_bare, _as_prose(line), line)) AS text FROM _side_lines;
