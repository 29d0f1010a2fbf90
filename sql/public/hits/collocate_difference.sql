-- How a word's collocates differ between two sources.
-- One row per word near the `hits` of a `target` or the `reference_hits` of a `reference`: w1 (the `label`), w2, n12,
-- reference_n12, docs, reference_docs, prefers, the scores of `keywords`, and supported. They compare the word's share
-- of the two sides' windows or, with `in_slot`, of their slots. `prefers` is "target", "reference" or "cannot tell".
-- Each side keeps its `top_n` best words by robust_log_ratio or another `measure`, or all for 0, and the target's come
-- first. The minimums are for both sides together. `names` may be 'hide' or 'only'.
-- Example: WITH one AS (FROM lower_ids WHERE doc_id = 1), rest AS (FROM lower_ids WHERE doc_id > 1),
--     ours AS (FROM phrase_hits('the', 'one')), theirs AS (FROM phrase_hits('the', 'rest'))
--     FROM collocate_difference('one', 'rest', 'ours', 'theirs')
CREATE OR REPLACE MACRO collocate_difference(
    target, reference, hits, reference_hits, before := 5, after := 5, in_slot := FALSE, label := 'hits',
    confidence := 0.99, top_n := 40, measure := NULL, min_count := 1, min_docs := 1, words_only := TRUE,
    stop_words := [], names := NULL
) AS TABLE
WITH _our_ids AS NOT MATERIALIZED (SELECT * FROM _ids(target)),

_their_ids AS NOT MATERIALIZED (SELECT * FROM _ids(reference)),

_our_windows AS MATERIALIZED (SELECT * FROM _compared_windows(hits, before, after, in_slot, target, '_our_ids', names)),

_their_windows AS MATERIALIZED (
    SELECT * FROM _compared_windows(reference_hits, before, after, in_slot, reference, '_their_ids', names)
),

_compared_words AS (
    SELECT *, COLUMNS(lambda name: name = _key_measure(measure)) AS _score
    FROM _preferences(
        '_our_windows', '_our_windows', '_our_ids', '_their_windows', '_their_windows', '_their_ids', confidence,
        min_count, min_docs, names
    )
    WHERE _is_listed(word, words_only, stop_words) AND conservative_log_ratio IS NOT NULL
),

_leading_words AS (
    SELECT
        *,
        signed_log_likelihood > 0 AS is_ours,
        row_number() OVER (
            PARTITION BY is_ours
            ORDER BY abs(_score) DESC, abs(conservative_log_ratio) DESC, round(abs(signed_log_likelihood), 9) DESC, word
        ) AS standing
    FROM _compared_words
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
)

SELECT
    label::VARCHAR AS w1, word AS w2, freq AS n12, reference_freq AS reference_n12, docs, reference_docs,
    CASE WHEN NOT supported THEN 'cannot tell' WHEN is_ours THEN 'target' ELSE 'reference' END AS prefers,
    conservative_log_ratio, log_ratio, signed_log_likelihood, robust_log_ratio, range_log_ratio, supported
FROM _leading_words
QUALIFY _is_shown(_score <> 0, _key_measure(measure), top_n)
ORDER BY is_ours DESC, standing;
