-- `collocates`, for any `hits`: a relation with doc_id, sentence_id, first_position and last_position. w1 is `label`.
-- Given `candidates`, a relation with the position of each token that could be the hits' target_position, it counts the
-- words in that slot instead (Stefanowitsch and Gries 2003): n12 times in n1 slots, and n2 times among n candidates.
-- `groups` names a relation with `doc_id` and `part`. Each part is then counted by itself, and has its own `top_n`.
-- Example: WITH hits AS (FROM phrase_hits('time')) FROM hit_collocates('hits', top_n := 20)
CREATE OR REPLACE MACRO hit_collocates(
    hits, before := 5, after := 5, source := 'tokens', confidence := 0.99, label := 'hits', candidates := NULL,
    groups := NULL, top_n := NULL, measure := NULL, min_count := 1, min_docs := 1, words_only := NULL, stop_words := [],
    names := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids', groups)),

_source_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_given_hits AS MATERIALIZED (SELECT * FROM query_table(hits)),

_sighted AS NOT MATERIALIZED (
    SELECT *
    FROM _collocate_sightings('_given_hits', before, after, candidates IS NOT NULL, '_source_ids', '_source_lexicon')
),

_could_fill AS MATERIALIZED (
    SELECT doc_id, position, id, is_repeated
    FROM _source_ids
    WHERE position IN (SELECT candidate.position FROM query_table(candidates) AS candidate)
),

_node_counts AS MATERIALIZED (
    SELECT part, part_number, label::VARCHAR AS w1, * EXCLUDE (part, part_number, as_name)
    FROM _collocate_counts(
        '_sighted', if(candidates IS NULL, '_given_hits', '_sighted'),
        if(candidates IS NULL, '_source_ids', '_could_fill'),
        '_source_lexicon', '_source_witnesses', _if_names(names, '_source_names'),
        coalesce(candidates, groups) IS NOT NULL
    )
    WHERE
        (part IS NOT NULL OR groups IS NULL) AND n12 >= min_count AND docs >= min_docs
        AND _is_listed(w2, _lists_words_only(words_only, top_n), stop_words) AND _is_wanted(as_name, n12, names)
),

_every_collocate AS (SELECT * EXCLUDE (part_number) FROM _scored('_node_counts', confidence)),

_node_scores AS (SELECT * FROM _with_score('_node_counts', measure, confidence)),

_leaders AS (SELECT * FROM _leading_pairs('_node_scores', measure, top_n, groups IS NOT NULL)),

_best_collocates AS (SELECT * FROM _as_ranking('_leaders', measure, confidence, top_n))

SELECT
    COLUMNS(lambda name: name NOT IN ('node_log_dice', 'witnesses', 'supported', if(groups IS NULL, 'part', ''))),
    node_log_dice,
    COLUMNS('^(witnesses|supported)$')
FROM query_table(if(top_n IS NULL, '_every_collocate', '_best_collocates'));
