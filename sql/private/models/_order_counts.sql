-- The counts of a model's n-grams of `k` words, from the rows with `freq` that end in them: length, w1 to wk, freq.
-- Kneser-Ney counts each row once, so a lower order has the number of distinct words before the n-gram, unless that
-- starts a sentence. A row with <s> twice `is_filler`: no n-gram, but the way to the shorter one that has it once.
CREATE OR REPLACE MACRO _order_counts(method, k, longer) AS TABLE
SELECT
    k::UTINYINT AS length,
    *,
    least(*COLUMNS('^w[1-' || greatest(k - 1, 1) || ']')) = -2 AS is_filler
FROM (
    SELECT
        COLUMNS('^w[1-' || k || ']'),
        sum(if(method = 'kneser_ney' AND least(*COLUMNS('^w[1-' || k || ']')) <> -2, 1, freq)) AS freq
    FROM query_table(longer)
    GROUP BY ALL
);
