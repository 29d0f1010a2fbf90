-- One row per adjacent pair of a source: w1, w2, n12, n1, n2, n, docs, expected, and each measure.
-- n1 and n2 are the frequencies of the words, and n is the number of tokens.
CREATE OR REPLACE MACRO collocations(source := 'tokens', confidence := 0.99) AS TABLE
SELECT * FROM _collocations(source, confidence, '-infinity'::DOUBLE);
