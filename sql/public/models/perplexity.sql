-- How well a model predicts the source `test`. One row: perplexity, cross_entropy in bits, predictions, unknown_words.
-- Each word and each sentence end is a prediction. A word that the model lacks is predicted as <unk>.
-- Example: WITH model AS (FROM katz_model(2, 'odd_sentences')) FROM perplexity('model', 'even_sentences')
CREATE OR REPLACE MACRO perplexity(model, test) AS TABLE
WITH _test_totals AS (
    SELECT
        -_log_sum(log10_p) / log10(2) / sum(sentence.predictions) AS cross_entropy,
        sum(sentence.predictions)::BIGINT AS predictions,
        sum(sentence.unknown_words)::BIGINT AS unknown_words
    FROM _scored_by(model, test) AS sentence
)

SELECT pow(2, cross_entropy) AS perplexity, *
FROM _test_totals
WHERE _applies(CASE WHEN predictions IS NULL THEN 'The test source is empty. Use one with a sentence in it.' END);
