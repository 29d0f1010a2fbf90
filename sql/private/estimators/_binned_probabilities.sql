-- The Enhanced Good-Turing probability of some _asked_ngrams: words, p.
CREATE OR REPLACE MACRO _binned_probabilities(asked, source) AS TABLE
WITH _known_words AS (
    SELECT word, freq FROM word_counts(source)
)

-- An unknown word can lead outside every bin, and then the nearest one serves.
SELECT words, arg_min(p, (abs(binned.bin - estimated.bin), estimated.bin)) AS p
FROM _binned_bigrams(asked, '_known_words', source) AS binned
INNER JOIN enhanced_good_turing(source) AS estimated ON binned.r = estimated.r
GROUP BY words;
