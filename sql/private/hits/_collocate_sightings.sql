-- The _near_hits or, if `in_slot`, the _fillers, each with its `word`.
CREATE OR REPLACE MACRO _collocate_sightings(hits, before, after, in_slot, ids, lexicon) AS TABLE
WITH _in_windows AS NOT MATERIALIZED (SELECT * FROM _near_hits(hits, before, after, ids)),

_in_slots AS NOT MATERIALIZED (SELECT * FROM _fillers(hits, ids))

SELECT * FROM _spelled(if(in_slot, '_in_slots', '_in_windows'), lexicon);
