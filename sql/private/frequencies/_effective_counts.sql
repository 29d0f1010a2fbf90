-- One row per (word, standing) of some items and per part: its `freq` and `docs` in some sightings, and the other
-- columns of _with_effective_counts. Trials are tokens or, `as_shares`, all the sightings.
CREATE OR REPLACE MACRO _effective_counts(items, sightings, ids, groups, as_shares, confidence) AS TABLE
WITH _by_tokens AS MATERIALIZED (SELECT * FROM _tried_witnesses_in(ids, groups)),

_successes AS MATERIALIZED (SELECT * FROM _per_witness(sightings, ids, '_by_tokens')),

_by_sightings AS (SELECT * FROM _sized_by('_by_tokens', '_successes')),

_tried_witnesses AS MATERIALIZED (SELECT * FROM query_table(if(as_shares, '_by_sightings', '_by_tokens'))),

_tried_parts AS MATERIALIZED (SELECT * FROM _part_sizes('_tried_witnesses')),

_success_tallies AS (
    SELECT
        word, standing, part_number, coalesce(freq, 0) AS freq, coalesce(docs, 0) AS docs,
        tally.* EXCLUDE (word, part_number, freq, docs)
    FROM (SELECT word, standing FROM query_table(items))
    CROSS JOIN (SELECT part_number FROM _tried_parts)
    LEFT JOIN _tallies('_successes', '_tried_witnesses') AS tally USING (word, part_number)
)

SELECT * FROM _with_effective_counts('_success_tallies', '_tried_parts', as_shares, confidence);
