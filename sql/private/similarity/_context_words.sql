-- The words of a lexicon that are compared, and that are contexts, as a _word_list. They occur once in a million
-- tokens, but 5 times are needed and 20 will do. Rarer ones add more work than evidence.
CREATE OR REPLACE MACRO _context_words(lexicon) AS TABLE
WITH _not_rare AS (
    SELECT *
    FROM query_table(lexicon)
    WHERE freq >= (SELECT least(greatest(sum(every.freq) // 1000000, 5), 20)::BIGINT FROM query_table(lexicon) AS every)
)

SELECT * FROM _word_list('_not_rare');
