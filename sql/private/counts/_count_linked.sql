-- The counts of the pairs in a relation with a row for each sighting (doc_id, w1, w2), with summed margins.
CREATE OR REPLACE MACRO _count_linked(sightings) AS TABLE
WITH _sighted AS (
    SELECT w1, w2, count(*) AS n12, count(DISTINCT doc_id) AS docs FROM query_table(sightings) GROUP BY w1, w2
)

SELECT * FROM _with_summed_margins('_sighted');
