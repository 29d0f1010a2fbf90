-- Probabilities (words, p) and back-off weights (context, backoff) as one model. <unk> gets what the words leave.
CREATE OR REPLACE MACRO _as_model(probabilities, backoffs) AS TABLE
WITH _entries AS (
    SELECT words, p FROM query_table(probabilities)
    UNION ALL
    SELECT ['<s>'] AS words, 0 AS p
    UNION ALL
    SELECT ['<unk>'] AS words, backoff AS p FROM query_table(backoffs) WHERE len(context) = 0
)

SELECT words, p, coalesce(backoff, 1) AS backoff
FROM _entries
LEFT JOIN query_table(backoffs) ON words = context;
