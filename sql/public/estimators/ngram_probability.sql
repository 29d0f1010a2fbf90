-- The row of phrase_probabilities for one typed phrase, seen or not: words, r, p, in_vocabulary.
-- Example: FROM ngram_probability('same time')
CREATE OR REPLACE MACRO ngram_probability(
    phrase, method := 'simple_good_turing', source := 'tokens', bins := NULL, alpha := 0.5
) AS TABLE
SELECT * FROM phrase_probabilities([phrase::VARCHAR], method, source, bins, alpha);
