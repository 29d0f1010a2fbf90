-- Katz's (1987) back-off language model, with Good-Turing discounts on counts up to 5.
-- One row per seen n-gram: words, p (of the last word given the others), backoff (its weight as a context).
-- Example: FROM katz_model(2)
CREATE OR REPLACE MACRO katz_model(ngram := 3, source := 'tokens') AS TABLE
SELECT * FROM _language_model('katz', ngram, source, NULL);
