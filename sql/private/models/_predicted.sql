-- For each of some distinct `keys` of `ngram` words, the log10 of the p that a model's entries give the last word after
-- the others: keys, log_p. That is the p of its longest ending, times the back-off weight of each longer context.
CREATE OR REPLACE MACRO _predicted(entries, ngrams, ngram) AS TABLE
WITH _longest_known AS MATERIALIZED (
    SELECT asked.keys, max(k) AS known, arg_max(entry.p, k) AS p
    FROM (SELECT keys, unnest(range(1, ngram + 1)) AS k FROM query_table(ngrams)) AS asked
    INNER JOIN query_table(entries) AS entry ON right(asked.keys, 4 * k) = entry.keys
    GROUP BY asked.keys
),

_factors AS (
    SELECT keys, p AS factor FROM _longest_known
    UNION ALL
    SELECT passed.keys, backoff AS factor
    FROM (SELECT keys, unnest(range(known, ngram)) AS k FROM _longest_known) AS passed
    INNER JOIN (SELECT * FROM query_table(entries) WHERE backoff <> 1) AS entry
        ON right(_context(passed.keys), 4 * k) = entry.keys
)

SELECT keys, _log_sum(log10(factor)) AS log_p FROM _factors GROUP BY keys;
