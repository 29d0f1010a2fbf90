-- The `top_n` most frequent n-grams of a source, in order: phrase, freq, docs. It is far faster than sorting
-- `ngram_counts`. They are of words only, unless `words_only` is false.
-- Example: FROM best_ngrams(3, top_n := 20)
CREATE OR REPLACE MACRO best_ngrams(ngram := 3, source := 'tokens', top_n := 40, words_only := TRUE) AS TABLE
WITH _imported_phrases AS (
    SELECT array_to_string(words, ' ') AS word, freq, docs
    FROM _imported_ngrams(source)
    WHERE len(words) = ngram AND freq > 0
)

SELECT item AS phrase, freq, docs
FROM frequency(source, ngram := ngram, top_n := coalesce(top_n, 40), words_only := words_only)
UNION ALL
SELECT * FROM _listed_items('_imported_phrases', TRUE, words_only, [])
ORDER BY freq DESC, phrase
LIMIT row_limit(top_n);
