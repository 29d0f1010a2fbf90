-- A language model that mixes the MLE of each order with the next lower one (Jelinek and Mercer 1980).
-- One row per seen n-gram: words, p (of the last word given the others), backoff (its weight as a context).
-- Example: FROM interpolated_model(2)
CREATE OR REPLACE MACRO interpolated_model(ngram := 3, source := 'tokens', tuning := NULL) AS TABLE
SELECT * FROM _language_model('interpolated', ngram, source, tuning);
