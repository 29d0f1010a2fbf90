-- The Enhanced Good-Turing probability of some _asked_ngrams: words, p.
CREATE OR REPLACE MACRO _binned_probabilities(asked, source) AS TABLE
WITH _known_words AS MATERIALIZED (SELECT word, freq FROM _lexicon(source) WHERE freq > 0),

_estimated AS MATERIALIZED (SELECT * FROM enhanced_good_turing(source)),

_binned AS (
    SELECT
        words,
        r,
        _bigram_bin(
            x.freq, y.freq, (SELECT sum(freq) FROM _known_words), (SELECT sum(cell.r * n_r) FROM _estimated AS cell)
        ) AS bin
    FROM query_table(asked)
    LEFT JOIN _known_words AS x ON words[1] = x.word
    LEFT JOIN _known_words AS y ON words[2] = y.word
)

-- An unknown word can lead outside every bin, and then the nearest one serves.
SELECT words, arg_min(p, (abs(_binned.bin - _estimated.bin), _estimated.bin)) AS p
FROM _binned
INNER JOIN _estimated USING (r)
GROUP BY words;
