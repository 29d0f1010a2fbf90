-- One row per adjacent pair of a source: w1, w2, n12, docs, witnesses.
-- Example: FROM bigram_counts('lower_ids') ORDER BY n12 DESC LIMIT 20
CREATE OR REPLACE MACRO bigram_counts(source := 'tokens') AS TABLE
WITH _counted_pairs AS (SELECT * FROM _all_pairs(source, _pair_kind()))

SELECT w1, w2, n12, docs, witnesses FROM _stored_or(source, '_pairs', '_counted_pairs');
