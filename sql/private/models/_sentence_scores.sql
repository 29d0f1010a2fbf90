-- sentence_scores, for a model's entries of up to `ngram` ids and its lexicon.
CREATE OR REPLACE MACRO _sentence_scores(entries, lexicon, ngram, test) AS TABLE
WITH _scored_tokens AS (
    SELECT * FROM _test_tokens(test, lexicon)
),

_asked AS MATERIALIZED (
    SELECT * FROM _predictions('_scored_tokens', ngram)
),

_distinct_asked AS (
    SELECT DISTINCT ids FROM _asked
)

SELECT
    doc_id,
    sentence_id,
    _log_sum(log_p) AS log10_p,
    count(*) AS predictions,
    count(*) FILTER (WHERE ends_with(ids, '<?> ')) AS unknown_words,
    pow(10, -log10_p / predictions) AS perplexity
FROM _asked
INNER JOIN _predicted(entries, '_distinct_asked', ngram) USING (ids)
GROUP BY doc_id, sentence_id;
