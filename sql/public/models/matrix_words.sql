-- The rows and columns of a cooccurrence_matrix: `id` from 0, and word. They occur `min_count` times, commonest first.
-- Example: FROM matrix_words(min_count := 5)
CREATE OR REPLACE MACRO matrix_words(source := 'tokens', min_count := 1) AS TABLE
SELECT (row_number() OVER (ORDER BY freq DESC, word) - 1)::INTEGER AS id, word
FROM _lexicon(source)
WHERE freq >= min_count
ORDER BY id;
