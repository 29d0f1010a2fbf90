-- Some _predictions with the `log_p` that a _numbered_model gives them by `k` words, from the one by a word fewer.
-- That is their own entry's if they have one, and otherwise the `shorter` one's plus their context's back-off weight.
CREATE OR REPLACE MACRO _predicted(k, shorter, entries) AS TABLE
WITH _own_entries AS (
    SELECT log10(p) AS own, COLUMNS('^w[1-' || k || ']') FROM query_table(entries) WHERE length = k
),

-- A context's words are w2 and up. These names move them up by one.
_as_contexts (toll, w2, w3, w4, w5, w6, w7, w8) AS (
    SELECT log10(backoff), COLUMNS('^w[1-' || k - 1 || ']')
    FROM query_table(entries)
    WHERE length = k - 1 AND backoff <> 1 AND length < (SELECT max(entry.length) FROM query_table(entries) AS entry)
)

SELECT * EXCLUDE (own, toll) REPLACE (coalesce(own, log_p + coalesce(toll, 0)) AS log_p)
FROM query_table(shorter)
NATURAL LEFT JOIN _own_entries
NATURAL LEFT JOIN _as_contexts;
