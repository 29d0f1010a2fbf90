-- The _spread of some items among one side's sightings in some `trials`, beside another side's _document_extents.
CREATE OR REPLACE MACRO _trial_spread(items, sightings, trials, ids, extents, others) AS TABLE
WITH _own_witnesses AS MATERIALIZED (SELECT * FROM _witnesses_beside(ids, extents, others)),

_own_trials AS (SELECT doc_id, position FROM query_table(trials)),

_trials_per_witness AS (SELECT * FROM _per_witness('_own_trials', ids, '_own_witnesses')),

_by_trials AS MATERIALIZED (SELECT * FROM _sized_by('_own_witnesses', '_trials_per_witness')),

_own_size AS (SELECT * FROM _part_sizes('_by_trials')),

_own_tallies AS (SELECT * FROM _count_sightings(sightings, ids, '_by_trials'))

SELECT * FROM _spread(items, '_own_tallies', '_own_size');
