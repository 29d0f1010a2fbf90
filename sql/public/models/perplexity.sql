-- How well a model predicts the source `test`. One row: perplexity, cross_entropy in bits, predictions, unknown_words.
-- Each word and each sentence end is a prediction. A word that the model lacks is predicted as <unk>.
CREATE OR REPLACE MACRO perplexity(model, test) AS TABLE
WITH _tested_model AS MATERIALIZED (
    SELECT * FROM query_table(model)
),

_test_tokens AS (
    SELECT token.* REPLACE (coalesce(known.word, '<unk>') AS word)
    FROM _padded(test) AS token
    LEFT JOIN (SELECT words[1] AS word FROM _tested_model WHERE len(words) = 1) AS known ON token.word = known.word
),

_test_events AS MATERIALIZED (
    SELECT list_slice(history.words, -longest, -1) AS words, count(*) AS freq
    FROM _histories('_test_tokens', 8) AS history, (SELECT max(len(words)) AS longest FROM _tested_model)
    WHERE history.words <> ['<s>']
    GROUP BY ALL
),

_test_totals AS (
    SELECT
        -sum(freq * log2(p)) / sum(freq) AS cross_entropy,
        sum(freq)::BIGINT AS predictions,
        sum(CASE WHEN words[-1] = '<unk>' THEN freq ELSE 0 END)::BIGINT AS unknown_words
    FROM _test_events
    INNER JOIN _predicted('_tested_model', '_test_events') USING (words)
)

SELECT pow(2, cross_entropy) AS perplexity, *
FROM _test_totals
WHERE _applies(CASE WHEN predictions IS NULL THEN 'The test source is empty. Use one with a sentence in it.' END);
