-- The _tallies of some sightings, as _per_witness takes them. For NULL `witnesses`, only `freq` is counted.
CREATE OR REPLACE MACRO _count_sightings(sightings, ids, witnesses) AS TABLE
WITH _in_witnesses AS NOT MATERIALIZED (SELECT * FROM _per_witness(sightings, ids, witnesses)),

_witnessed_counts AS (SELECT * FROM _tallies('_in_witnesses', witnesses)),

_bare_counts AS (
    SELECT
        COLUMNS(lambda name: name NOT IN ('doc_id', 'sentence_id', 'position', 'last_position', 'is_repeated')),
        count(*) AS freq, NULL::BIGINT AS docs, NULL::BIGINT AS witnesses, NULL::BIGINT AS as_name
    FROM query_table(sightings)
    GROUP BY ALL
)

SELECT * FROM query_table(if(witnesses IS NULL, '_bare_counts', '_witnessed_counts'));
