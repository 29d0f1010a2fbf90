-- The words of a lexicon that occur `min_count` times, commonest first: `id` from 0, and word.
CREATE OR REPLACE MACRO _matrix_words(lexicon, min_count) AS TABLE
SELECT (row_number() OVER (ORDER BY freq DESC, word) - 1)::INTEGER AS id, word
FROM query_table(lexicon)
WHERE freq >= min_count;
