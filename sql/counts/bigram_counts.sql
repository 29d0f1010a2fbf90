-- One row per adjacent pair of a source: w1, w2, n12, docs.
CREATE OR REPLACE MACRO bigram_counts(source := 'tokens') AS TABLE
SELECT w1::VARCHAR AS w1, w2::VARCHAR AS w2, n12, docs FROM _count_pairs(source) WHERE NOT _is_stored(source)
UNION ALL
SELECT w1, w2, n12, docs FROM _stored_pairs() WHERE _is_stored(source);
