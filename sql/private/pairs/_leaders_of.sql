-- The _leading_pairs of a source: from the stored pairs where those are the ones that are asked for, or else counted.
CREATE OR REPLACE MACRO _leaders_of(
    source, kind, measure, confidence, top_n, min_count, min_docs, words_only, stop_words, names
) AS TABLE
WITH _counted_leaders AS (
    SELECT *
    FROM _top_pairs(
        source, kind, measure, confidence, top_n, min_count, min_docs, words_only, stop_words, names
    )
),

_stored_pairs AS NOT MATERIALIZED (SELECT * FROM _stored('_pairs')),

_stored_counts AS NOT MATERIALIZED (SELECT w1, w2, n12, n1, n2, n, docs, witnesses FROM _stored_pairs),

_rescored AS (SELECT * FROM _with_score('_stored_counts', measure, confidence)),

_as_stored AS (SELECT * FROM _with_measures('_stored_pairs')),

_stored_candidates AS (
    SELECT *
    FROM _eligible_pairs(if(confidence = 0.99, '_as_stored', '_rescored'), min_count, min_docs, words_only, stop_words)
),

_either_leaders AS (
    SELECT * FROM _leading_pairs('_stored_candidates', measure, top_n) WHERE _is_whole(source, 'tokens')
    UNION ALL BY NAME
    SELECT * FROM _counted_leaders WHERE NOT _is_whole(source, 'tokens')
)

SELECT *
FROM query_table(if(
    _may_be_whole(source, 'tokens') AND kind['name'] = '_adjacent' AND _wants_names(names) IS NULL,
    '_either_leaders', '_counted_leaders'
));
