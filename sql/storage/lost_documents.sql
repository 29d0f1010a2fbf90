-- For each file in _earlier_marks that has lost texts in _marks: how many it had, and how many it has lost.
WITH _earlier_texts AS (
    SELECT
        path,
        count(DISTINCT doc_id) AS had,
        count(DISTINCT doc_id) FILTER (WHERE (path, mark) IN (SELECT (_marks.path, _marks.mark) FROM _marks)) AS kept
    FROM _earlier_marks
    WHERE kind IN ('text', 'likeness')
    GROUP BY path
)

SELECT path, had, had - least(kept, coalesce(has, 0)) AS lost
FROM _earlier_texts
LEFT JOIN (SELECT path, count(*) AS has FROM _marks WHERE kind = 'text' GROUP BY path) AS texts USING (path)
WHERE had > 1 AND lost > 0
ORDER BY lost / had DESC, path ASC;
