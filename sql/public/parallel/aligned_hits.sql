-- The hits whose segment has one of `other_hits` on its side in a language. It is `within de:` in a query.
-- Example: WITH en AS (FROM phrase_hits('time')), de AS (FROM phrase_hits('Zeit'))
--     FROM aligned_hits('en', 'de', 'de')
CREATE OR REPLACE MACRO aligned_hits(hits, other_hits, in_language) AS TABLE
WITH _matched_segments AS (SELECT segment_id FROM _in_segments(other_hits) WHERE language = in_language),

_with_match AS (
    SELECT first_position FROM _in_segments(hits) SEMI JOIN _matched_segments USING (segment_id)
    WHERE language <> in_language
)

SELECT * FROM query_table(hits) SEMI JOIN _with_match USING (first_position);
