-- One row per phrase that is worth a token of its own, for `merge_phrases`: phrase, words, freq, docs, conservative_mi,
-- robust_mi. It has two to `longest` words (at most 4), each with a letter, and at every cut its `measure`, which is
-- either MI, reaches `min_score` bits. It is seen `min_count` times: by default three, and once in two million tokens.
-- Left out is what occurs almost only inside one longer n-gram that passes those tests, as "York Stock" does.
-- Example: FROM phrase_model(min_score := 2)
CREATE OR REPLACE MACRO phrase_model(
    source := 'tokens', confidence := 0.99, longest := 4, min_count := NULL, measure := 'robust_mi', min_score := 6
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_terms AS MATERIALIZED (
    SELECT sum(freq)::BIGINT AS n, coalesce(min_count::BIGINT, greatest(3, ceil(n / 2e6)::BIGINT)) AS fewest
    FROM _source_lexicon
),

_usable_words AS (
    SELECT * FROM _source_lexicon WHERE freq >= (SELECT fewest FROM _terms) AND is_word(word)
),

_phrase_words AS MATERIALIZED (
    SELECT * FROM _word_list('_usable_words')
),

_phrase_tokens AS (
    SELECT * FROM _numbered('_source_ids', '_source_lexicon', '_phrase_words')
),

_repeated AS MATERIALIZED (
    SELECT *
    FROM _repeated_ngrams(
        '_source_ids', '_phrase_tokens', '_phrase_words', '_source_witnesses', (SELECT _terms.n FROM _terms),
        (SELECT fewest FROM _terms), min_score
    )
),

_candidates AS (
    SELECT * FROM _repeated WHERE docs IS NOT NULL AND len(run) <= longest + 1
),

-- No bound is above the PMI, which is far cheaper.
_possible_cuts AS MATERIALIZED (
    SELECT * FROM _cuts('_candidates', '_repeated', '_source_lexicon') WHERE pmi(n12, n1, n2, n) >= min_score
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
