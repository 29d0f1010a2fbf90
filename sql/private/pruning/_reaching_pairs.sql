-- The _adjacent_pairs, but for some of those that cannot score `lowest` by a measure.
CREATE OR REPLACE MACRO _reaching_pairs(ids, lexicon, measure, confidence, lowest) AS TABLE
WITH _high_enough AS (
    SELECT *
    FROM query_table(lexicon)
    SEMI JOIN _reaching(
        lexicon, (SELECT sum(every.freq) FROM query_table(lexicon) AS every), measure, confidence, lowest
    ) USING (freq)
),

_promising_words AS MATERIALIZED (
    SELECT * FROM _word_list('_high_enough')
)

SELECT * FROM _adjacent_pairs(ids, lexicon, '_promising_words');
