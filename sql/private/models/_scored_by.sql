-- The rows of sentence_scores, in no order. The model is read once, and takes the numbers of the words of the test.
CREATE OR REPLACE MACRO _scored_by(model, test) AS TABLE
-- noqa: disable=LT08
WITH _test_words AS MATERIALIZED (SELECT * FROM model_words(test)),
_given_model AS (SELECT words, p, backoff FROM query_table(model)),
_given_entries AS MATERIALIZED (SELECT * FROM _numbered_model('_given_model', '_test_words')),
_given_words AS (SELECT w1, log10(p) AS log_p FROM _given_entries WHERE length = 1),

_known_words AS (SELECT * FROM _test_words SEMI JOIN _given_words ON id = w1),
_test_tokens AS (SELECT * FROM _in_model_words(test, '_known_words')),
_asked AS (SELECT * FROM _predictions('_test_tokens', test)),

-- The entries were streamed too, and the text must seem larger still.
_by_1 AS (SELECT * FROM _streamed('_asked', 9e18::BIGINT) LEFT JOIN _given_words USING (w1)),
_by_2 AS (SELECT * FROM _predicted(2, '_by_1', '_given_entries')),
_by_3 AS (SELECT * FROM _predicted(3, '_by_2', '_given_entries')),
_by_4 AS (SELECT * FROM _predicted(4, '_by_3', '_given_entries')),
_by_5 AS (SELECT * FROM _predicted(5, '_by_4', '_given_entries')),
_by_6 AS (SELECT * FROM _predicted(6, '_by_5', '_given_entries')),
_by_7 AS (SELECT * FROM _predicted(7, '_by_6', '_given_entries'))

SELECT
    doc_id,
    sentence_id,
    _log_sum(log_p) AS log10_p,
    count(*) AS predictions,
    count(*) FILTER (WHERE w1 = 0) AS unknown_words,
    pow(10, -log10_p / predictions) AS perplexity
FROM _predicted(8, '_by_7', '_given_entries')
WHERE log_p IS NOT NULL
GROUP BY doc_id, sentence_id;
