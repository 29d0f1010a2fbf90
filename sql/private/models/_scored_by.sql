-- The rows of sentence_scores, in no order.
CREATE OR REPLACE MACRO _scored_by(model, test) AS TABLE
WITH _given_model AS MATERIALIZED (
    SELECT words, p, backoff FROM query_table(model)
),

_given_order AS MATERIALIZED (
    SELECT least(max(len(words)), 8) AS longest FROM _given_model
),

_given_words AS (
    SELECT words[1] AS word FROM _given_model WHERE len(words) = 1
),

_given_keys AS MATERIALIZED (
    SELECT * FROM _model_keys('_given_words')
),

_given_entries AS MATERIALIZED (
    SELECT * FROM _keyed_model('_given_model', '_given_keys', (SELECT longest FROM _given_order))
)

SELECT * FROM _sentence_scores('_given_entries', '_given_keys', (SELECT longest FROM _given_order), test);
