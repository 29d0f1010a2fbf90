-- The rows of `phrase_model`, for a source's ids and lexicon.
CREATE OR REPLACE MACRO _phrase_model(ids, lexicon, confidence, longest, min_count, measure, min_score) AS TABLE
WITH _terms AS MATERIALIZED (
    SELECT sum(freq)::BIGINT AS n, coalesce(min_count::BIGINT, greatest(3, ceil(n / 2e6)::BIGINT)) AS fewest
    FROM query_table(lexicon)
),

_usable_words AS (
    SELECT * FROM query_table(lexicon) WHERE freq >= (SELECT fewest FROM _terms) AND is_word(word)
),

_phrase_words AS MATERIALIZED (
    SELECT * FROM _word_list('_usable_words')
),

_phrase_tokens AS (
    SELECT * FROM _numbered(ids, lexicon, '_phrase_words')
),

_repeated AS MATERIALIZED (
    SELECT *
    FROM _repeated_ngrams(
        '_phrase_tokens', '_phrase_words', (SELECT _terms.n FROM _terms), (SELECT fewest FROM _terms), min_score
    )
),

_candidates AS (
    SELECT * FROM _repeated WHERE docs IS NOT NULL AND len(run) <= longest + 1
),

-- No bound is above the PMI, which is far cheaper.
_possible_cuts AS MATERIALIZED (
    SELECT * FROM _cuts('_candidates', '_repeated', lexicon) WHERE pmi(n12, n1, n2, n) >= min_score
),

_strong AS MATERIALIZED (
    SELECT *
    FROM (
        SELECT
            run,
            n12 AS freq,
            docs,
            min(scored.conservative_mi) AS conservative_mi,
            min(scored.robust_mi) AS robust_mi
        FROM _with_mi('_possible_cuts', confidence) AS scored
        GROUP BY run, n12, docs
        HAVING count(*) = len(run) - 1
    )
    WHERE if(measure = 'robust_mi', robust_mi, conservative_mi) >= min_score
),

_held_in_longer AS (
    SELECT unnest([run[:-2], run[2:]]) AS run, freq FROM _strong WHERE len(run) > 2
),

_whole AS MATERIALIZED (
    SELECT _strong.*
    FROM _strong
    ANTI JOIN _held_in_longer AS longer
        ON
            _strong.run = longer.run AND longer.freq > 0.75 * _strong.freq
            AND _strong.freq - longer.freq < (SELECT fewest FROM _terms)
    WHERE len(_strong.run) <= longest
)

SELECT array_to_string(words, ' ') AS phrase, * FROM _spelled_ngrams('_whole', '_phrase_words')
UNION ALL BY NAME
SELECT NULL AS phrase
WHERE NOT _applies(
    CASE
        WHEN longest NOT IN (2, 3, 4) THEN 'The longest phrase of a model has 2, 3 or 4 words. Choose one of those.'
        WHEN measure NOT IN ('robust_mi', 'conservative_mi') THEN 'Choose phrases by robust_mi or conservative_mi.'
    END
);
