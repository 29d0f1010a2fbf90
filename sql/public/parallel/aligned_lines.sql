-- One row per first position of the hits that have a translation in a language: position, and the text of that side of
-- their segment as `aligned`. The words that translate the hit are between ⟦ and ⟧.
-- Example: WITH found AS (FROM phrase_hits('time')) FROM aligned_lines('found', 'de')
CREATE OR REPLACE MACRO aligned_lines(hits, to_language) AS TABLE
WITH _paired_hits AS MATERIALIZED (SELECT * FROM _counterparts(hits, to_language)),

_other_sides AS MATERIALIZED (
    SELECT *, row_number() OVER () AS place
    FROM (SELECT DISTINCT first_position, other_doc_id, starts, ends FROM _paired_hits)
),

_marked_words AS (
    SELECT DISTINCT place, position
    FROM _linked('_paired_hits')
    INNER JOIN _other_sides USING (first_position, other_doc_id)
)

SELECT first_position AS position, string_agg(text, ' | ' ORDER BY other_doc_id) AS aligned
FROM _other_sides
INNER JOIN _side_texts('_other_sides', '_marked_words') USING (place)
GROUP BY first_position;
