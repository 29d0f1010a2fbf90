-- How well a model predicts each sentence of the source `test`.
-- One row per sentence: doc_id, sentence_id, log10_p, predictions (its words and its end), unknown_words, perplexity.
CREATE OR REPLACE MACRO sentence_scores(model, test) AS TABLE
SELECT * FROM _scored_by(model, test) ORDER BY doc_id, sentence_id;
