-- The `top_n` best terms of a source (0 for all), against a source or a (word, freq) list: term, freq, reference_freq,
-- docs, reference_docs, conservative_log_ratio, robust_log_ratio, range_log_ratio, example, ref, marked_example,
-- witnesses, supported. They are ranked as `keywords` are. A term is one to four adjectives and nouns, or "of" after a
-- noun, in any case. It ends in a noun that no other follows, and is no fragment of a longer term. Without tags, any
-- word but the reference's 150 commonest may be a noun. Plurals are folded where there are lemmas. A list's count of a
-- phrase that it lacks is estimated. Names are hidden wherever they can be told, unless `names` is 'show' or 'only'.
CREATE OR REPLACE MACRO terms(
    target, reference, confidence := 0.99, measure := NULL, top_n := 40, min_count := 2, min_docs := 1, names := NULL,
    examples := 1, stop_words := []
) AS TABLE
WITH _our_ids AS NOT MATERIALIZED (SELECT * FROM _ids(target)),

_our_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(target)),

_their_ids AS NOT MATERIALIZED (SELECT * FROM _side_ids(reference)),

_their_list AS MATERIALIZED (SELECT word, freq FROM _listed_terms(reference, 1) WHERE _is_list(reference)),

_our_extents AS MATERIALIZED (SELECT * FROM _document_extents('_our_ids', NULL)),

_their_extents AS MATERIALIZED (SELECT * FROM _document_extents('_their_ids', NULL)),

_our_witnesses AS MATERIALIZED (SELECT * FROM _witnesses_beside('_our_ids', '_our_extents', '_their_extents')),

_their_witnesses AS MATERIALIZED (SELECT * FROM _witnesses_beside('_their_ids', '_their_extents', '_our_extents')),

_our_size AS MATERIALIZED (SELECT * FROM _part_sizes('_our_witnesses')),

_their_size AS MATERIALIZED (SELECT * FROM _part_sizes('_their_witnesses')),

_both_sizes AS MATERIALIZED (
    SELECT
        1 AS part_number,
        size AS n1,
        n1 + coalesce(
            (SELECT theirs.size FROM _their_size AS theirs),
            (SELECT sum(entry.freq)::BIGINT FROM _their_list AS entry WHERE NOT contains(entry.word, ' ')),
            0
        ) AS n
    FROM _our_size
    WHERE _applies(CASE WHEN n = n1 THEN 'The reference has no words. Choose a reference that has some.' END)
),

_too_common AS MATERIALIZED (SELECT * FROM _common_words_of(reference)),

_of_names AS (SELECT * FROM name_tokens(target, strict := names IS NOT NULL)),

_sighted_terms AS MATERIALIZED (
    SELECT * FROM _term_sightings(target, '_too_common', _if_names(coalesce(names, 'hide'), '_of_names'))
),

_possible_terms AS MATERIALIZED (
    SELECT *
    FROM _term_candidates(
        '_sighted_terms', '_our_ids', '_our_witnesses', min_count, coalesce(names, 'hide'), stop_words
    )
    WHERE docs >= min_docs
),

_elsewhere AS MATERIALIZED (
    SELECT * FROM _terms_elsewhere('_possible_terms', reference, '_their_ids', '_their_list', '_their_witnesses')
),

_commoner_here AS MATERIALIZED (
    SELECT word, part_number, ours.freq, coalesce(theirs.freq, 0) AS reference_freq
    FROM _possible_terms AS ours
    LEFT JOIN _elsewhere AS theirs USING (word, part_number)
    INNER JOIN _both_sizes USING (part_number)
    WHERE ours.freq / n1 > reference_freq / (n - n1)
),

_key_terms AS MATERIALIZED (SELECT * FROM _key_candidates('_commoner_here', '_both_sizes', measure, top_n, confidence)),

_our_spread AS (SELECT * FROM _spread('_key_terms', '_possible_terms', '_our_size')),

_their_spread AS (SELECT * FROM _spread('_key_terms', '_elsewhere', '_their_size')),

_term_scores AS (SELECT * FROM _robust_keyness('_key_terms', '_our_spread', '_their_spread', confidence)),

_best_terms AS MATERIALIZED (SELECT * FROM _best_keywords('_term_scores', measure, coalesce(top_n, 40), 1)),

_shown_terms AS (SELECT term, word FROM _possible_terms SEMI JOIN _best_terms USING (word))

SELECT
    word AS term, freq, reference_freq, docs, reference_docs, conservative_log_ratio, robust_log_ratio, range_log_ratio,
    example, ref, marked_example, witnesses, supported
FROM _best_terms
LEFT JOIN _term_examples('_sighted_terms', '_shown_terms', '_our_ids', '_our_lexicon', examples) ON word = item
ORDER BY standing;
