-- One row per bin and count r, 0 included: how many of the vocabulary's possible bigrams, n_r, were seen r times.
-- A bin's size comes from crossing the words' frequencies of frequencies, never the vocabulary itself.
CREATE OR REPLACE MACRO _bin_spectra(source, vocabulary) AS TABLE
WITH _sizes AS MATERIALIZED (
    SELECT * FROM _sample_sizes(source)
),

_word_spectrum AS MATERIALIZED (
    SELECT freq, count(*)::DOUBLE AS types FROM query_table(vocabulary) GROUP BY freq
),

_possible_by_bin AS (
    SELECT _bigram_bin(x.freq, y.freq, word_total, pair_total) AS bin, sum(x.types * y.types) AS possible
    FROM _word_spectrum AS x, _word_spectrum AS y, _sizes
    GROUP BY ALL
),

_seen_by_bin AS MATERIALIZED (
    SELECT _bigram_bin(n1, n2, word_total, pair_total) AS bin, n12 AS r, count(*)::DOUBLE AS n_r
    FROM _pair_margins(source), _sizes
    GROUP BY ALL
),

_checked_sizes AS (
    SELECT pair_total
    FROM _sizes
    WHERE _applies(
        CASE
            WHEN
                pair_total > 0 AND (
                    word_total IS NULL
                    OR pair_total IS DISTINCT FROM (SELECT sum(r * n_r) FROM _seen_by_bin)
                )
                THEN 'Enhanced Good-Turing needs the count of every word and every pair. Use simple_good_turing.'
        END
    )
)

SELECT bin, r, n_r, pair_total AS total FROM _seen_by_bin, _checked_sizes
UNION ALL
SELECT bin, 0 AS r, possible - coalesce(seen.types, 0) AS n_r, pair_total AS total
FROM _possible_by_bin
CROSS JOIN _checked_sizes
LEFT JOIN (SELECT bin, sum(n_r) AS types FROM _seen_by_bin GROUP BY bin) AS seen USING (bin)
WHERE possible > coalesce(seen.types, 0);
