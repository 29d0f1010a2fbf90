-- The rows of `terms`, from its _term_sightings, its _term_candidates and their counts as _terms_elsewhere gives them.
CREATE OR REPLACE MACRO _best_terms(
    sightings, candidates, elsewhere, source, confidence, measure, top_n, min_docs, examples
) AS TABLE
WITH _contrasted AS MATERIALIZED (
    SELECT id, ours.word, ours.freq, theirs.freq AS reference_freq, ours.size AS n1, ours.size + theirs.size AS n
    FROM query_table(candidates) AS ours
    INNER JOIN query_table(elsewhere) AS theirs USING (id)
    WHERE
        CASE
            WHEN theirs.size = 0 THEN error('The reference has no words. Choose a reference that has some.')
            ELSE ours.docs >= min_docs AND ours.freq / ours.size > theirs.freq / theirs.size
        END
),

_term_scores AS MATERIALIZED (
    SELECT
        *,
        conservative_log_ratio(freq, n1, freq + reference_freq, n, confidence) AS conservative_log_ratio,
        log_ratio(freq, n1, freq + reference_freq, n) AS log_ratio,
        signed_log_likelihood(freq, n1, freq + reference_freq, n) AS signed_log_likelihood
    FROM (SELECT DISTINCT freq, reference_freq, n1, n FROM _contrasted)
),

_term_keyness AS (
    SELECT * FROM _contrasted INNER JOIN _term_scores USING (freq, reference_freq, n1, n)
),

_winning_terms AS MATERIALIZED (
    SELECT *, COLUMNS(lambda name: name = measure) AS _score
    FROM _robust_keyness('_term_keyness', candidates, elsewhere, confidence)
    ORDER BY _score DESC, conservative_log_ratio DESC, round(signed_log_likelihood, 9) DESC, word
    LIMIT row_limit(top_n)
),

_winning_hits AS MATERIALIZED (
    SELECT doc_id, sentence_id, first_position, last_position, word AS item
    FROM query_table(sightings)
    INNER JOIN (SELECT term, word FROM query_table(candidates) SEMI JOIN _winning_terms USING (word)) USING (term)
    WHERE examples > 0
    -- An example of "turbine" is not one of "wind turbine", if it can be helped.
    QUALIFY earlier IS NULL OR count(earlier) OVER (PARTITION BY term) = count(*) OVER (PARTITION BY term)
),

_example_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_example_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_in_sentences AS (
    SELECT *
    FROM _winning_hits
    INNER JOIN (
        SELECT doc_id, sentence_id, min(position) AS starts, max(position) AS ends
        FROM _example_ids
        SEMI JOIN _winning_hits AS hit USING (doc_id, sentence_id)
        GROUP BY doc_id, sentence_id
    ) USING (doc_id, sentence_id)
)

SELECT
    word AS term,
    freq,
    reference_freq,
    docs,
    reference_docs,
    conservative_log_ratio,
    robust_log_ratio,
    range_log_ratio,
    example,
    ref,
    marked_example
FROM _winning_terms
LEFT JOIN _examples('_in_sentences', '_example_ids', '_example_lexicon', examples, TRUE) ON word = item
ORDER BY _score DESC, conservative_log_ratio DESC, round(signed_log_likelihood, 9) DESC, word;
