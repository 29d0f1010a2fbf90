-- One row per language that has aligned text, in the order in which they were added: language, segments, and its
-- `place` in that order.
-- Example: FROM aligned_languages()
CREATE OR REPLACE MACRO aligned_languages() AS TABLE
SELECT language, count(*) AS segments, row_number() OVER (ORDER BY min(doc_id)) AS place
FROM _sides()
GROUP BY language
ORDER BY place;
