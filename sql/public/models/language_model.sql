-- The language model that `method` names: kneser_ney, katz or interpolated. One row per n-gram: words, p, backoff.
CREATE OR REPLACE MACRO language_model(method := 'kneser_ney', ngram := 3, source := 'tokens') AS TABLE
SELECT * FROM _language_model(method, ngram, source, NULL);
