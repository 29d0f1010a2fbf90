-- The _spread of some items among the _link_sightings of one lemma, whose _lemma_uses are the trials.
CREATE OR REPLACE MACRO _lemma_spread(items, lemma, sightings, uses, ids, witnesses) AS TABLE
WITH _own_uses AS (SELECT doc_id, position FROM query_table(uses) WHERE word = lemma),

_own_links AS (
    SELECT doc_id, own_position AS position, [relation, collocate] AS word
    FROM query_table(sightings) AS seen
    WHERE seen.word = lemma
),

_uses_per_witness AS (SELECT * FROM _per_witness('_own_uses', ids, witnesses)),

_by_uses AS MATERIALIZED (SELECT * FROM _sized_by(witnesses, '_uses_per_witness')),

_own_size AS (SELECT * FROM _part_sizes('_by_uses')),

_own_tallies AS (SELECT * FROM _count_sightings('_own_links', ids, '_by_uses'))

SELECT * FROM _spread(items, '_own_tallies', '_own_size');
