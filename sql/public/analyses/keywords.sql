-- One row per word of either side, best first: word, freq, reference_freq, docs, reference_docs,
-- conservative_log_ratio, log_ratio, signed_log_likelihood, robust_log_ratio, range_log_ratio, witnesses, supported.
-- Each side is a source or a (word, freq) list. Positive scores favour the target. The two robust scores are NULL for a
-- target without `docs`, and `supported` is false where the difference may be chance. With an `ngram` above 1, `word`
-- is a phrase of that many words. Against a list in one case, both sides are read in lower case, and if only one side
-- has cut off clitics such as n't, both do.
-- Given a `top_n` (0 for all), it is the ranking of the command: the target's words, without punctuation, by
-- robust_log_ratio or another `measure`. A robust ranking with a limit leaves out what it does not support, unless that
-- is everything. `names` may be 'hide' or 'only'.
CREATE OR REPLACE MACRO keywords(
    target, reference, confidence := 0.99, ngram := 1, top_n := NULL, measure := NULL, min_count := NULL, min_docs := 1,
    words_only := NULL, stop_words := [], names := NULL
) AS TABLE
WITH _our_ids AS NOT MATERIALIZED (SELECT * FROM _side_ids(target)),

_their_ids AS NOT MATERIALIZED (SELECT * FROM _side_ids(reference)),

_our_extents AS MATERIALIZED (SELECT * FROM _document_extents('_our_ids', NULL)),

_their_extents AS MATERIALIZED (SELECT * FROM _document_extents('_their_ids', NULL)),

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

_our_counts AS MATERIALIZED (
    SELECT word, freq FROM _item_counts('_our_ids', '_our_lexicon', '_our_extents', ngram, FALSE)
    UNION ALL
    SELECT word, freq FROM _our_list
),

_their_alike_words AS (SELECT * FROM _alike('_their_words', '_unlike')),

_their_alike_entries AS (SELECT * FROM _alike('_their_entries', '_unlike')),

_their_lexicon AS MATERIALIZED (
    SELECT * FROM _as_spelled_in('_their_alike_words', '_our_lexicon', _may_differ(target, reference))
),

_their_list AS MATERIALIZED (SELECT * FROM _as_spelled_in('_their_alike_entries', '_our_counts', _is_list(reference))),

_side_by_side AS MATERIALIZED (
    SELECT word, 1 AS part_number, sum(ours)::BIGINT AS freq, sum(theirs)::BIGINT AS reference_freq
    FROM (
        SELECT word, freq AS ours, 0 AS theirs FROM _our_counts
        UNION ALL
        SELECT word, 0 AS ours, freq AS theirs
        FROM _item_counts('_their_ids', '_their_lexicon', '_their_extents', ngram, FALSE)
        UNION ALL
        SELECT word, 0 AS ours, freq AS theirs FROM _their_list
    )
    GROUP BY word
),

_both_sizes AS MATERIALIZED (
    SELECT 1 AS part_number, coalesce(sum(freq), 0)::BIGINT AS n1, coalesce(sum(freq + reference_freq), 0)::BIGINT AS n
    FROM _side_by_side
    HAVING _valid_ngram(ngram) AND _applies(
        CASE
            WHEN n1 = 0 THEN 'The target has no words. Choose a part of the corpus that has some.'
            WHEN n = n1 THEN 'The reference has no words. Choose a reference that has some.'
        END
    )
),

_frequent_enough AS (
    SELECT * FROM _side_by_side WHERE freq >= coalesce(min_count, (top_n IS NOT NULL)::INTEGER)
),

_listable AS NOT MATERIALIZED (
    SELECT * FROM _listed_items('_frequent_enough', ngram <> 1, _lists_words_only(words_only, top_n), stop_words)
),

_their_text AS NOT MATERIALIZED (SELECT * FROM _side(reference) WHERE NOT _is_list(reference)),

_judged AS (
    SELECT * FROM _wanted_items('_listable', target, ngram, coalesce(min_count, 1), names) WHERE freq > 0
    UNION ALL
    SELECT *
    FROM _wanted_items('_listable', '_their_text', ngram, 1, names)
    WHERE freq = 0 AND coalesce(min_count, (top_n IS NOT NULL)::INTEGER) = 0
),

_eligible AS MATERIALIZED (SELECT * FROM query_table(coalesce(_if_names(names, '_judged'), '_listable'))),

_key_words AS MATERIALIZED (
    SELECT *
    FROM _key_candidates('_eligible', '_both_sizes', measure, if(min_docs > 1, 0, coalesce(top_n, 0)), confidence)
),

_our_spread AS (
    SELECT *
    FROM _side_spread('_key_words', '_our_ids', '_our_lexicon', '_our_list', ngram, '_our_extents', '_their_extents')
),

_their_spread AS (
    SELECT *
    FROM _side_spread(
        '_key_words', '_their_ids', '_their_lexicon', '_their_list', ngram, '_their_extents', '_our_extents'
    )
),

_key_scores AS (SELECT * FROM _robust_keyness('_key_words', '_our_spread', '_their_spread', confidence))

SELECT * EXCLUDE (part_number, standing)
FROM _best_keywords('_key_scores', measure, top_n, min_docs)
-- This drops no row, but has the sizes checked where there is none.
ANTI JOIN (SELECT 1 FROM _both_sizes WHERE n < 0) ON TRUE
ORDER BY standing;
