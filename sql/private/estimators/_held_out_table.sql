-- _held_out_counts for two sources.
CREATE OR REPLACE MACRO _held_out_table(train, other, ngram, bins) AS TABLE
WITH _both_parts AS (
    SELECT * FROM _paired_counts(train, other, ngram)
),

_both_parts_bins AS (
    SELECT * FROM _joint_bins(train, other, ngram, bins)
)

SELECT * FROM _held_out_counts('_both_parts', '_both_parts_bins');
