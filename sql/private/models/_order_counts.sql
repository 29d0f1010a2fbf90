-- The counts (length, ids, freq) of a model's n-grams of `k` words, from the (ids, freq) rows that end in them.
-- Kneser-Ney counts each row once, so a lower order has the number of distinct words before the n-gram, unless that
-- starts a sentence.
CREATE OR REPLACE MACRO _order_counts(method, k, longer) AS TABLE
SELECT k AS length, ending AS ids, sum(if(method = 'kneser_ney' AND NOT starts_with(ending, '<s> '), 1, freq)) AS freq
FROM (SELECT right(ids, 4 * k) AS ending, freq FROM query_table(longer))
GROUP BY ending;
