-- The _tallies of some sightings, as _per_witness takes them.
CREATE OR REPLACE MACRO _count_sightings(sightings, ids, witnesses) AS TABLE
WITH _in_witnesses AS NOT MATERIALIZED (SELECT * FROM _per_witness(sightings, ids, witnesses))

SELECT * FROM _tallies('_in_witnesses', witnesses);
