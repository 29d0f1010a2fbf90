-- The 150 commonest words of a source or a frequency list, in lower case: word, freq.
CREATE OR REPLACE MACRO _common_words_of(reference) AS TABLE
SELECT fold_case(tally.word) AS word, sum(freq)::BIGINT AS freq
FROM _term_tallies(reference, 1) AS tally
WHERE is_word(tally.word) AND NOT contains(tally.word, ' ')
GROUP BY 1
ORDER BY 2 DESC, 1
LIMIT 150;
