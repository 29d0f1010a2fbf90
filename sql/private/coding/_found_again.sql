-- Lines of a sheet, each with the number of `places` in its document that fit it best, and the first of them: line,
-- doc_id, first_position, last_position, doubt, places. The `doubt` is 0 if a place has all of the line. A line that
-- showed or now shows the start of its document may do without the sentences before its own, at a doubt of 2.
CREATE OR REPLACE MACRO _found_again(lost) AS TABLE
-- Lines that read the same are sought once.
WITH _wordings AS MATERIALIZED (
    SELECT doc_id, on_left, in_hit, on_right, min(line) AS line FROM query_table(lost) GROUP BY ALL
),

_elsewhere AS (SELECT * FROM _likely_places('_wordings')),

_fits AS (
    SELECT
        line, is_whole, opens_document AND NOT is_whole AS is_cut_short, count(*) AS places,
        min(first_position) AS found_at,
        arg_min(last_position, first_position) AS last_position
    FROM _tried_places('_elsewhere', 0)
    WHERE is_whole OR has_sentence_onward
    GROUP BY ALL
)

SELECT sought.line, doc_id, found_at AS first_position, last_position, if(is_whole, 0, 2) AS doubt, places
FROM _fits
INNER JOIN _wordings USING (line)
INNER JOIN query_table(lost) AS sought USING (doc_id, on_left, in_hit, on_right)
WHERE
    -- With next to no context, another place would be a guess.
    (is_whole AND (length(on_left || on_right) >= 10 OR found_at = sought.first_position OR places > 1))
    OR (NOT is_whole AND (shows_the_start OR is_cut_short) AND length(on_right) >= 20);
