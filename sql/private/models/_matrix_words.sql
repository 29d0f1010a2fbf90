-- The words of a source that occur `min_count` times, commonest first: `id` from 0, and word.
CREATE OR REPLACE MACRO _matrix_words(source, min_count) AS TABLE
SELECT (row_number() OVER (ORDER BY freq DESC, word) - 1)::INTEGER AS id, word
FROM _lexicon(source)
WHERE freq >= min_count;
