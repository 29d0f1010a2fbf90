-- Church and Gale's (1991) bin of a bigram: three bins to each power of ten in N p(x) p(y). A word that was not seen
-- counts as half a token. NULL where there are no pairs, so that the caller's own error is the one that shows.
CREATE OR REPLACE MACRO _bigram_bin(freq1 DOUBLE, freq2 DOUBLE, word_total DOUBLE, pair_total DOUBLE) AS
floor(
    3 * log10(nullif(pair_total, 0) * (greatest(freq1, 0.5) * greatest(freq2, 0.5)) / (word_total * word_total))
)::BIGINT;
