-- One row per word of either side: word, freq, reference_freq, docs, reference_docs, conservative_log_ratio,
-- log_ratio, signed_log_likelihood, robust_log_ratio, range_log_ratio. Each side is a source or a (word, freq) list.
-- Positive scores favour the target. robust_log_ratio divides both frequencies by the word's burstiness over documents,
-- and range_log_ratio counts only the documents that have it. Both are NULL for a target without `docs`.
-- With an `ngram` above 1, `word` is a phrase of that many words.
CREATE OR REPLACE MACRO keywords(target, reference, confidence := 0.99, ngram := 1) AS TABLE
WITH _both_sides AS (
    SELECT * FROM _tallies_side_by_side(target, reference, ngram)
),

_all_keyness AS (
    SELECT * FROM _keyness('_both_sides', confidence)
)

SELECT * FROM _with_spread('_all_keyness', target, reference, ngram, confidence);
