-- How well a model predicts each sentence of the source `test`.
-- One row per sentence: doc_id, sentence_id, log10_p, predictions (its words and its end), unknown_words, perplexity.
-- Example: WITH model AS (FROM katz_model(2, 'odd_sentences')) FROM sentence_scores('model', 'even_sentences')
CREATE OR REPLACE MACRO sentence_scores(model, test) AS TABLE
SELECT * FROM _scored_by(model, test) ORDER BY doc_id, sentence_id;
