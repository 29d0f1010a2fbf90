-- The `top_n` best terms of a source (0 for all), against a source or a (word, freq) list: term, freq, reference_freq,
-- docs, reference_docs, conservative_log_ratio, robust_log_ratio, range_log_ratio, example, ref. A term is one to four
-- adjectives and nouns, or "of" after a noun, in any case. It ends in a noun that no other follows, and is no fragment
-- of a longer term. Without tags, any word but the reference's 150 commonest may be a noun. Plurals are folded where
-- there are lemmas. A list's count of a phrase that it lacks is estimated. `names` may also be 'show' or 'only'.
CREATE OR REPLACE MACRO terms(
    target, reference, confidence := 0.99, measure := 'conservative_log_ratio', top_n := 40, min_count := 2,
    min_docs := 1, names := 'hide', examples := 1
) AS TABLE
WITH _too_common AS MATERIALIZED (SELECT * FROM _common_words_of(reference)),

_of_names AS (SELECT * FROM _marks_for(target, names)),

_sighted_terms AS MATERIALIZED (SELECT * FROM _term_sightings(target, '_too_common', '_of_names')),

_possible_terms AS MATERIALIZED (SELECT * FROM _term_candidates('_sighted_terms', target, min_count, names)),

_in_the_reference AS MATERIALIZED (SELECT * FROM _terms_elsewhere('_possible_terms', reference))

SELECT *
FROM _best_terms(
    '_sighted_terms', '_possible_terms', '_in_the_reference', target, confidence, measure, top_n, min_docs, examples
);
