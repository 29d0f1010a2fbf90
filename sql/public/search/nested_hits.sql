-- One row for each of `inner_hits` and each of `outer_hits` that it lies in: doc_id, and the first and last position of
-- both. Either relation needs only doc_id, first_position and last_position.
-- Example: WITH hits AS (FROM phrase_hits('time')), longer AS (FROM phrase_hits('same time'))
--     FROM nested_hits('hits', 'longer')
CREATE OR REPLACE MACRO nested_hits(inner_hits, outer_hits) AS TABLE
WITH _outer_blocks AS (
    -- A join on blocks of positions needs neither a row for each position, nor short documents.
    SELECT doc_id, first_position, last_position, unnest(range(first_position >> 6, (last_position >> 6) + 1)) AS block
    FROM query_table(outer_hits)
)

SELECT
    part.doc_id,
    part.first_position AS inner_first,
    part.last_position AS inner_last,
    whole.first_position AS outer_first,
    whole.last_position AS outer_last
FROM query_table(inner_hits) AS part
INNER JOIN _outer_blocks AS whole ON part.doc_id = whole.doc_id AND part.first_position >> 6 = whole.block
WHERE part.first_position >= whole.first_position AND part.last_position <= whole.last_position;
