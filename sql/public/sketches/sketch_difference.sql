-- One row per relation and collocate of either of two lemmas: relation, collocate, n12, versus_n12,
-- conservative_log_ratio, prefers, robust_log_ratio, pos, supported. The ratios compare how often each lemma has the
-- collocate, for its own frequency, as `keywords` compares two texts. `prefers` is the lemma that the robust one
-- favours, or "cannot tell". `pos` is as for `word_sketch`. Each relation keeps the `top_n` collocates that differ
-- most, or all for 0. The minimums are for both lemmas together. `names` may be 'hide' or 'only', for the collocates.
CREATE OR REPLACE MACRO sketch_difference(
    lemma, versus, pos := NULL, source := 'tokens', confidence := 0.99, top_n := 0, min_count := 1,
    min_docs := 1, names := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_source_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_parsed AS MATERIALIZED (SELECT * FROM _with_grammar(source, [lemma, versus])),

_any_uses AS MATERIALIZED (SELECT * FROM _lemma_uses([lemma, versus], '_parsed')),

_tags AS MATERIALIZED (SELECT * FROM _chosen_tags('_any_uses', pos)),

_uses AS MATERIALIZED (SELECT * FROM _any_uses AS used, _tags WHERE coalesce(used.pos, '') GLOB tags),

_of_either AS MATERIALIZED (
    SELECT * REPLACE (position AS last_position) FROM _link_sightings('_uses', '_parsed')
),

_judged_collocates AS (
    SELECT * FROM _with_names('_of_either', _if_names(names, '_source_names'), 0)
    UNION ALL BY NAME
    SELECT NULL::BOOLEAN AS is_name WHERE FALSE
),

_side_by_side AS MATERIALIZED (
    SELECT
        [relation, collocate] AS word,
        1 AS part_number,
        count_if(seen.word = lemma)::BIGINT AS freq,
        count_if(seen.word <> lemma)::BIGINT AS reference_freq
    FROM _judged_collocates AS seen
    WHERE regexp_matches(collocate, '[\pL\pN]')
    GROUP BY relation, collocate
    HAVING
        count(*) >= min_count AND count(DISTINCT doc_id) >= min_docs AND _is_wanted(count_if(is_name), count(*), names)
),

_both_sizes AS (SELECT 1 AS part_number, count_if(word = lemma)::BIGINT AS n1, count(*) AS n FROM _uses),

_compared AS MATERIALIZED (SELECT * FROM _key_candidates('_side_by_side', '_both_sizes', NULL, 0, confidence)),

_with_lemma AS (
    SELECT * FROM _lemma_spread('_compared', lemma, '_of_either', '_uses', '_source_ids', '_source_witnesses')
),

_with_versus AS (
    SELECT * FROM _lemma_spread('_compared', versus, '_of_either', '_uses', '_source_ids', '_source_witnesses')
),

_kept_differences AS (
    SELECT
        *,
        sum(freq + reference_freq) OVER (PARTITION BY word[1]) AS in_relation,
        row_number() OVER (
            PARTITION BY word[1]
            ORDER BY abs(robust_log_ratio) DESC, abs(conservative_log_ratio) DESC, freq + reference_freq DESC, word
        ) AS standing
    FROM _robust_keyness('_compared', '_with_lemma', '_with_versus', confidence)
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
)

SELECT
    _relation_title(word[1], lemma || '/' || versus) AS relation,
    word[2] AS collocate,
    freq AS n12,
    reference_freq AS versus_n12,
    conservative_log_ratio,
    CASE WHEN robust_log_ratio > 0 THEN lemma WHEN robust_log_ratio < 0 THEN versus ELSE 'cannot tell' END AS prefers,
    robust_log_ratio,
    tags AS pos,
    coalesce(supported, FALSE) AS supported
FROM _kept_differences, _tags
ORDER BY in_relation DESC, word[1], robust_log_ratio DESC, conservative_log_ratio DESC, standing;
