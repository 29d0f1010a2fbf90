-- One row per word of a lexicon: a new `id` to count it by, word and freq. Materialise it, as the ids are arbitrary.
CREATE OR REPLACE MACRO _word_list(lexicon) AS TABLE
SELECT (row_number() OVER ())::INTEGER AS id, word, freq FROM query_table(lexicon) WHERE freq IS NOT NULL;
