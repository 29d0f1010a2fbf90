-- The words of a lexicon that the `word` of some items may have, as an (id, word) list. A token may hold a space.
CREATE OR REPLACE MACRO _words_in(items, lexicon, ngram) AS TABLE
SELECT (row_number() OVER ())::INTEGER AS id, word
FROM (
    SELECT DISTINCT word FROM query_table(items) WHERE ngram = 1
    UNION ALL
    SELECT DISTINCT word
    FROM query_table(lexicon)
    WHERE
        ngram <> 1
        AND split_part(word, ' ', 1) IN (
            SELECT unnest(string_split(sought.word, ' ')) FROM query_table(items) AS sought
        )
);
