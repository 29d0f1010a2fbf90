-- The row of ngram_probabilities for one phrase, seen or not. Write it with spaces between its words.
CREATE OR REPLACE MACRO ngram_probability(
    phrase, method := 'simple_good_turing', source := 'tokens', bins := NULL, alpha := 0.5
) AS TABLE
WITH _one_phrase AS (
    SELECT _split_phrase(phrase) AS words
)

SELECT * FROM ngram_probabilities(method, len(_split_phrase(phrase)), source, '_one_phrase', bins, alpha);
