-- One row per count r, 0 included: how many n-grams, n_r, were seen r times.
-- `bins` is the number of possible n-grams, V to the power `ngram` by default. For words it has no default,
-- and n_r is then NULL at r = 0. n_r is a DOUBLE, as the possible trigrams can outnumber BIGINT.
-- Example: FROM freq_of_freq(2) ORDER BY r LIMIT 10
CREATE OR REPLACE MACRO freq_of_freq(ngram := 2, source := 'tokens', bins := NULL) AS TABLE
WITH _word_freqs AS NOT MATERIALIZED (SELECT freq FROM _lexicon(source)),

_ngram_freqs AS (
    SELECT freq FROM (SELECT COLUMNS('^w'), count(*) AS freq FROM _ngrams_of(source, ngram) GROUP BY ALL)
    UNION ALL
    SELECT freq FROM _imported_ngrams(source) WHERE len(words) = ngram
),

_counted_spectrum AS (
    SELECT freq AS r, count(*) AS n_r
    FROM query_table(if(ngram = 1, '_word_freqs', '_ngram_freqs'))
    WHERE freq IS NOT NULL
    GROUP BY freq
),

_seen_counts AS MATERIALIZED (
    SELECT r, n_r FROM _stored_or(source, '_pair_spectrum', '_counted_spectrum', applies := ngram = 2)
),

_possible_ngrams AS (
    SELECT coalesce(bins::DOUBLE, CASE WHEN ngram > 1 THEN pow(count(*), ngram) END) AS possible
    FROM _word_freqs
    WHERE freq IS NOT NULL OR _is_whole(source, 'tokens')
)

SELECT
    0::BIGINT AS r,
    _unseen_bins(possible, seen.types) AS n_r
FROM _possible_ngrams, (SELECT coalesce(sum(n_r), 0) AS types FROM _seen_counts) AS seen
UNION ALL
SELECT r, n_r::DOUBLE AS n_r FROM _seen_counts
ORDER BY r;
