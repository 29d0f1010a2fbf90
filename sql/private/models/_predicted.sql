-- For each of some distinct `ids` of `ngram` words, the log10 of the p that a model's entries give the last word after
-- the others: ids, log_p. That is the p of its longest ending, times the back-off weight of each longer context.
CREATE OR REPLACE MACRO _predicted(entries, ngrams, ngram) AS TABLE
WITH _longest_known AS MATERIALIZED (
    SELECT asked.ids, max(k) AS known, arg_max(entry.p, k) AS p
    FROM (SELECT ids, unnest(range(1, ngram + 1)) AS k FROM query_table(ngrams)) AS asked
    INNER JOIN query_table(entries) AS entry ON right(asked.ids, 4 * k) = entry.ids
    GROUP BY asked.ids
),

_factors AS (
    SELECT ids, p AS factor FROM _longest_known
    UNION ALL
    SELECT passed.ids, backoff AS factor
    FROM (SELECT ids, unnest(range(known, ngram)) AS k FROM _longest_known) AS passed
    INNER JOIN (SELECT * FROM query_table(entries) WHERE backoff <> 1) AS entry
        ON right(_context(passed.ids), 4 * k) = entry.ids
)

SELECT ids, _log_sum(log10(factor)) AS log_p FROM _factors GROUP BY ids;
