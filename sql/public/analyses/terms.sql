-- The `top_n` best terms of a source (0 for all), against a source or a (word, freq) list: term, freq, reference_freq,
-- docs, reference_docs, conservative_log_ratio, robust_log_ratio, range_log_ratio, example, ref, marked_example,
-- witnesses, supported. They are ranked as `keywords` are. A term is one to four adjectives and nouns, or "of" after a
-- noun, in any case. It ends in a noun that no other follows, and is no fragment of a longer term. Without tags, any
-- word but the reference's 150 commonest may be a noun. Plurals are folded where there are lemmas. A list's count of a
-- phrase that it lacks is estimated. Names are hidden wherever they can be told, unless `names` is 'show' or 'only'.
-- In a Romance language the noun comes first, and in German its capital tells it.
-- Example: WITH one AS (FROM tokens WHERE doc_id = 1), rest AS (FROM tokens WHERE doc_id > 1)
--     FROM terms('one', 'rest')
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

_both_sizes AS MATERIALIZED (
    SELECT
        1 AS part_number,
        sum(size)::BIGINT AS n1,
        n1 + coalesce(
            (SELECT sum(theirs.size)::BIGINT FROM _their_extents AS theirs),
            (SELECT sum(entry.freq)::BIGINT FROM _their_list AS entry WHERE NOT contains(entry.word, ' ')),
            0
        ) AS n
    FROM _our_extents
    HAVING _applies(CASE WHEN n = n1 THEN 'The reference has no words. Choose a reference that has some.' END)
),

_too_common AS MATERIALIZED (SELECT * FROM _common_words_of(reference)),

_of_names AS (SELECT * FROM name_tokens(target, strict := names IS NOT NULL)),

_sighted_terms AS MATERIALIZED (
    SELECT * FROM _term_sightings(target, '_too_common', _if_names(coalesce(names, 'hide'), '_of_names'))
),

_possible_terms AS MATERIALIZED (
    SELECT * FROM _term_candidates('_sighted_terms', greatest(min_count, min_docs), coalesce(names, 'hide'), stop_words)
),

-- In the reference, any occurrence of one of a term's forms counts.
_sought_forms AS MATERIALIZED (SELECT id AS item, unnest(forms) AS form FROM _possible_terms),

_their_text AS NOT MATERIALIZED (SELECT * FROM _side(reference) WHERE NOT _is_list(reference)),

_their_words AS (SELECT * FROM _whole_words(_via(reference, '_their_text'), TRUE)),

_seen_elsewhere AS MATERIALIZED (
    SELECT doc_id, position, item FROM _form_sightings('_sought_forms', '_their_words') WHERE NOT _is_list(reference)
),

_counted_elsewhere AS (
    SELECT item AS id, count(*) AS reference_freq FROM _seen_elsewhere GROUP BY item
    UNION ALL
    SELECT item AS id, sum(freq)::BIGINT AS reference_freq
    FROM _estimated_counts('_sought_forms', '_their_list')
    WHERE _is_list(reference)
    GROUP BY item
),

_commoner_here AS MATERIALIZED (
    SELECT id, term, word, part_number, freq, coalesce(theirs.reference_freq, 0) AS reference_freq
    FROM _possible_terms
    LEFT JOIN _counted_elsewhere AS theirs USING (id)
    CROSS JOIN _both_sizes
    WHERE freq / n1 > coalesce(theirs.reference_freq, 0) / (n - n1)
),

_key_terms AS MATERIALIZED (
    SELECT * FROM _key_candidates('_commoner_here', '_both_sizes', measure, if(min_docs > 1, 0, top_n), confidence)
),

_our_sightings AS (
    SELECT doc_id, first_position AS position, id AS item
    FROM _streamed('_sighted_terms')
    INNER JOIN _key_terms USING (term)
),

_their_sightings AS (SELECT * FROM _seen_elsewhere SEMI JOIN _key_terms ON item = id),

_our_spread AS (
    SELECT * FROM _side_spread('_key_terms', '_our_sightings', '_our_ids', NULL, '_our_extents', '_their_extents')
),

_their_spread AS (
    SELECT * FROM _side_spread('_key_terms', '_their_sightings', '_their_ids', NULL, '_their_extents', '_our_extents')
),

_term_scores AS (SELECT * FROM _robust_keyness('_key_terms', '_our_spread', '_their_spread', confidence)),

_best_terms AS MATERIALIZED (SELECT * FROM _best_keywords('_term_scores', measure, coalesce(top_n, 40), min_docs)),

_shown_terms AS MATERIALIZED (SELECT term, word FROM _key_terms SEMI JOIN _best_terms USING (word))

SELECT
    _as_written_term(word) AS term, freq, reference_freq, docs, reference_docs, conservative_log_ratio,
    robust_log_ratio, range_log_ratio, example, ref, marked_example, witnesses, supported
FROM _best_terms
LEFT JOIN _term_examples('_sighted_terms', '_shown_terms', '_our_ids', '_our_lexicon', examples) ON word = item
-- This drops no row, but has the sizes checked where there is none.
ANTI JOIN (SELECT 1 FROM _both_sizes WHERE n < 0) ON TRUE
ORDER BY standing;
