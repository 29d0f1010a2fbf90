-- One row per bin and count r, 0 included: how many of the possible bigrams of a (word, freq) vocabulary, n_r, were
-- seen r times, and their count c_r in other text. `bigrams` are (w1, w2, r, c), and `counts` is their (r, n_r).
-- A bin's size comes from crossing the words' frequencies of frequencies, never the vocabulary itself.
CREATE OR REPLACE MACRO _bin_spectra(bigrams, vocabulary, counts) AS TABLE
WITH _word_spectrum AS MATERIALIZED (
    SELECT freq, count(*)::DOUBLE AS types FROM query_table(vocabulary) GROUP BY freq
),

_sizes AS MATERIALIZED (
    SELECT (SELECT sum(freq * types) FROM _word_spectrum) AS word_total, sum(r * n_r) AS total FROM query_table(counts)
),

_seen_by_bin AS MATERIALIZED (
    SELECT _bigram_bin(x.freq, y.freq, word_total, total) AS bin, r, count(*) AS n_r, sum(c) AS c_r
    FROM query_table(bigrams)
    INNER JOIN query_table(vocabulary) AS x ON w1 = x.word
    INNER JOIN query_table(vocabulary) AS y ON w2 = y.word
    CROSS JOIN _sizes
    GROUP BY ALL
),

_by_bin AS (
    SELECT * FROM _seen_by_bin
    UNION ALL
    SELECT bin, 0 AS r, -n_r AS n_r, 0 AS c_r FROM _seen_by_bin
    UNION ALL
    SELECT _bigram_bin(x.freq, y.freq, word_total, total) AS bin, 0 AS r, sum(x.types * y.types) AS n_r, 0 AS c_r
    FROM _word_spectrum AS x, _word_spectrum AS y, _sizes
    GROUP BY ALL
)

SELECT bin, r, sum(n_r) AS n_r, sum(c_r)::DOUBLE AS c_r, total
FROM _by_bin, _sizes
WHERE _applies(
    CASE
        WHEN total > 0 AND (word_total IS NULL OR total IS DISTINCT FROM (SELECT sum(r * n_r) FROM _seen_by_bin))
            THEN 'Enhanced Good-Turing needs the count of every word and every pair. Use simple_good_turing.'
    END
)
GROUP BY bin, r, total
HAVING sum(n_r) > 0;
