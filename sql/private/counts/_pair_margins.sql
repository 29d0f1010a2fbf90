-- One row per adjacent pair of a source, without its words: n12, n1, n2.
CREATE OR REPLACE MACRO _pair_margins(source) AS TABLE
WITH _margin_words AS (
    SELECT * FROM word_counts(source)
),

_margin_pairs AS (
    SELECT * FROM bigram_counts(source)
)

SELECT n12, n1, n2 FROM _with_word_margins('_margin_pairs', '_margin_words');
