-- One row per relation and collocate of either of two lemmas, or of one lemma in a source and in a `reference`:
-- relation, collocate, n12, versus_n12, conservative_log_ratio, prefers, robust_log_ratio, pos, supported. The ratios
-- compare how often each side has the collocate, for its own frequency, as `keywords` compares two texts. `prefers` is
-- the side that the robust one favours: a lemma, "target", "reference" or "cannot tell". `pos` and `hits` are as for
-- `word_sketch`, and the other side has `reference_hits`. Each relation keeps the `top_n` collocates that differ most,
-- or all for 0. The minimums are for both sides together. `names` may be 'hide' or 'only', for the collocates.
-- Example: FROM sketch_difference('time', 'day')
CREATE OR REPLACE MACRO sketch_difference(
    lemma, versus := NULL, pos := NULL, source := 'tokens', confidence := 0.99, top_n := 0, min_count := 1,
    min_docs := 1, names := NULL, reference := NULL, hits := NULL, reference_hits := NULL
) AS TABLE
WITH _our_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_their_ids AS NOT MATERIALIZED (SELECT * FROM _ids(coalesce(reference, source))),

_our_parse AS MATERIALIZED (SELECT * FROM _with_grammar(source, lemma, hits)),

_their_parse AS MATERIALIZED (
    SELECT * FROM _with_grammar(coalesce(reference, source), coalesce(versus, lemma), reference_hits)
),

_any_uses AS MATERIALIZED (
    SELECT * REPLACE ('ours' AS word) FROM _lemma_uses(lemma, '_our_parse', hits)
    UNION ALL
    SELECT * REPLACE ('theirs' AS word) FROM _lemma_uses(coalesce(versus, lemma), '_their_parse', reference_hits)
),

_tags AS MATERIALIZED (SELECT * FROM _chosen_tags('_any_uses', pos)),

_uses AS MATERIALIZED (SELECT * FROM _any_uses AS used, _tags WHERE coalesce(used.pos, '') GLOB tags),

_our_uses AS (SELECT * FROM _uses WHERE word = 'ours'),

_their_uses AS (SELECT * FROM _uses WHERE word = 'theirs'),

_our_links AS MATERIALIZED (SELECT * FROM _compared_links('_our_uses', '_our_parse', source, names)),

_their_links AS MATERIALIZED (
    SELECT * FROM _compared_links('_their_uses', '_their_parse', coalesce(reference, source), names)
),

_kept_differences AS (
    SELECT
        *,
        sum(freq + reference_freq) OVER (PARTITION BY word[1]) AS in_relation,
        row_number() OVER (
            PARTITION BY word[1]
            ORDER BY abs(robust_log_ratio) DESC, abs(conservative_log_ratio) DESC, freq + reference_freq DESC, word
        ) AS standing
    FROM _preferences(
        '_our_links', '_our_uses', '_our_ids', '_their_links', '_their_uses', '_their_ids', confidence, min_count,
        min_docs, names
    )
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
)

SELECT
    _relation_title(word[1], concat_ws('/', lemma, versus)) AS relation,
    word[2] AS collocate,
    freq AS n12,
    reference_freq AS versus_n12,
    conservative_log_ratio,
    CASE
        WHEN robust_log_ratio > 0 THEN if(versus IS NULL, 'target', lemma)
        WHEN robust_log_ratio < 0 THEN coalesce(versus, 'reference')
        ELSE 'cannot tell'
    END AS prefers,
    robust_log_ratio,
    tags AS pos,
    coalesce(supported, FALSE) AS supported
FROM _kept_differences, _tags
ORDER BY in_relation DESC, word[1], robust_log_ratio DESC, conservative_log_ratio DESC, standing;
