-- sentence_scores, for a _keyed_model of up to `ngram` words and its _model_keys.
CREATE OR REPLACE MACRO _sentence_scores(entries, lexicon, ngram, test) AS TABLE
WITH _scored_tokens AS (
    SELECT * FROM _keyed_tokens(test, lexicon)
),

_asked AS MATERIALIZED (
    SELECT * FROM _keyed_predictions('_scored_tokens', ngram)
),

_distinct_asked AS (
    SELECT DISTINCT keys FROM _asked
)

SELECT
    doc_id,
    sentence_id,
    _log_sum(log_p) AS log10_p,
    count(*) AS predictions,
    count(*) FILTER (WHERE ends_with(keys, '<?> ')) AS unknown_words,
    pow(10, -log10_p / predictions) AS perplexity
FROM _asked
INNER JOIN _predicted(entries, '_distinct_asked', ngram) USING (keys)
GROUP BY doc_id, sentence_id;
