-- The _robust_keyness of the collocates that two sides have. Each has its `ids`, some `trials` among those, and the
-- sightings of a `word` in them. The minimums and `names` are for both sides together.
CREATE OR REPLACE MACRO _preferences(
    our_sightings, our_trials, our_ids, their_sightings, their_trials, their_ids, confidence, min_count, min_docs, names
) AS TABLE
WITH _our_extents AS MATERIALIZED (SELECT * FROM _document_extents(our_ids, NULL)),

_their_extents AS MATERIALIZED (SELECT * FROM _document_extents(their_ids, NULL)),

_side_by_side AS MATERIALIZED (
    SELECT word, 1 AS part_number, count_if(is_ours)::BIGINT AS freq, count_if(NOT is_ours)::BIGINT AS reference_freq
    FROM (
        SELECT *, TRUE AS is_ours FROM query_table(our_sightings)
        UNION ALL
        SELECT *, FALSE AS is_ours FROM query_table(their_sightings)
        UNION ALL BY NAME
        SELECT NULL::BOOLEAN AS is_name WHERE FALSE
    )
    GROUP BY word
    HAVING
        count(*) >= min_count AND count(DISTINCT doc_id) >= min_docs AND _is_wanted(count_if(is_name), count(*), names)
),

_both_sizes AS (
    SELECT 1 AS part_number, n1, n1 + n2 AS n
    FROM (SELECT count(*) AS n1 FROM query_table(our_trials)), (SELECT count(*) AS n2 FROM query_table(their_trials))
),

_compared AS MATERIALIZED (SELECT * FROM _key_candidates('_side_by_side', '_both_sizes', NULL, 0, confidence)),

_with_ours AS (
    SELECT * FROM _trial_spread('_compared', our_sightings, our_trials, our_ids, '_our_extents', '_their_extents')
),

_with_theirs AS (
    SELECT * FROM _trial_spread('_compared', their_sightings, their_trials, their_ids, '_their_extents', '_our_extents')
)

SELECT * FROM _robust_keyness('_compared', '_with_ours', '_with_theirs', confidence);
