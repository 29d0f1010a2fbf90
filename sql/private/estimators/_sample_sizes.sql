-- One row: the numbers of word tokens and of pair tokens in a source.
CREATE OR REPLACE MACRO _sample_sizes(source) AS TABLE
SELECT
    (SELECT sum(freq) FROM word_counts(source)) AS word_total,
    (SELECT sum(r * n_r) FROM freq_of_freq(2, source)) AS pair_total;
