-- The interpolated modified Kneser-Ney language model (Chen and Goodman 1998), as KenLM estimates it.
-- One row per seen n-gram: words, p (of the last word given the others), backoff (its weight as a context).
-- Example: FROM kneser_ney_model(2)
CREATE OR REPLACE MACRO kneser_ney_model(ngram := 3, source := 'tokens') AS TABLE
SELECT * FROM _language_model('kneser_ney', ngram, source, NULL);
