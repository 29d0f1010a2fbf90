-- The words that set a `target` apart from a `reference`.
-- One row per word of either side, best first: word, freq, reference_freq, docs, reference_docs,
-- conservative_log_ratio, log_ratio, signed_log_likelihood, robust_log_ratio, range_log_ratio, witnesses, supported.
-- Each side is a source or a (word, freq) list. Positive scores favour the target. The two robust scores are NULL for a
-- target without `docs`, and `supported` is false where the difference may be chance. With an `ngram` above 1, `word`
-- is a phrase of that many words. Against a list in one case, both sides are read in lower case, and if only one side
-- has cut off clitics such as n't, both do.
-- Given a `top_n` (0 for all), it is the ranking of the command: the target's words, without punctuation, by
-- robust_log_ratio or another `measure`. A robust ranking with a limit leaves out what it does not support, unless that
-- is everything. `names` may be 'hide' or 'only'.
-- Example: WITH one AS (FROM lower_ids WHERE doc_id = 1), rest AS (FROM lower_ids WHERE doc_id > 1)
--     FROM keywords('one', 'rest', top_n := 20)
CREATE OR REPLACE MACRO keywords(
    target, reference, confidence := 0.99, ngram := 1, top_n := NULL, measure := NULL, min_count := NULL, min_docs := 1,
    words_only := NULL, stop_words := [], names := NULL
) AS TABLE
WITH _our_ids AS NOT MATERIALIZED (SELECT * FROM _side_ids(target)),

_their_ids AS NOT MATERIALIZED (SELECT * FROM _side_ids(reference)),

_our_words AS MATERIALIZED (SELECT * FROM _side_lexicon(target)),

_their_words AS MATERIALIZED (SELECT * FROM _side_lexicon(reference)),

_our_entries AS MATERIALIZED (SELECT * FROM _listed_terms(target, ngram)),

_their_entries AS MATERIALIZED (SELECT * FROM _listed_terms(reference, ngram)),

_unlike AS MATERIALIZED (
    SELECT *
    FROM _differences(
        '_our_words', '_our_entries', '_their_words', '_their_entries', _may_differ(target, reference), ngram
    )
),

_our_lexicon AS MATERIALIZED (SELECT * FROM _alike('_our_words', '_unlike')),

_our_list AS MATERIALIZED (SELECT * FROM _alike('_our_entries', '_unlike')),

_their_alike_words AS (SELECT * FROM _alike('_their_words', '_unlike')),

_their_alike_entries AS (SELECT * FROM _alike('_their_entries', '_unlike')),

_their_lexicon AS MATERIALIZED (
    SELECT * FROM _as_spelled_in('_their_alike_words', '_our_lexicon', _may_differ(target, reference))
)

SELECT * EXCLUDE (part_number, standing)
FROM _keyness(
    target, '_our_ids', '_our_lexicon', '_our_list', reference, '_their_ids', '_their_lexicon', '_their_alike_entries',
    confidence, ngram, coalesce(top_n, 0), measure, coalesce(min_count, (top_n IS NOT NULL)::INTEGER), min_docs,
    _lists_words_only(words_only, top_n), stop_words, names
)
ORDER BY standing;
