-- The _spread of some numbered (id, word, part_number) on a side that has `sightings` of those ids or a list, beside
-- another side's _document_extents. `listed` may be NULL.
CREATE OR REPLACE MACRO _side_spread(items, sightings, ids, listed, extents, others) AS TABLE
WITH _side_witnesses AS MATERIALIZED (SELECT * FROM _witnesses_beside(ids, extents, others)),

_side_sizes AS MATERIALIZED (SELECT * FROM _part_sizes('_side_witnesses')),

_sighting_tallies AS (SELECT * FROM _count_sightings(sightings, ids, '_side_witnesses')),

_no_list AS (SELECT '' AS word, 0 AS docs WHERE FALSE),

_side_tallies AS (
    SELECT * FROM _spelled_items('_sighting_tallies', items, 1)
    UNION ALL BY NAME
    SELECT word, 1 AS part_number, max(docs) AS docs, max(docs) AS witnesses
    FROM query_table(coalesce(listed, '_no_list'))
    GROUP BY word
)

SELECT * FROM _spread(items, '_side_tallies', '_side_sizes');
