-- The language model that `method` names: kneser_ney, katz or interpolated. One row per n-gram: words, p, backoff.
-- Given a typed `history`, it has only the contexts that are made of those words. That is all that `next_words` needs
-- after them, and several times as fast.
-- Example: FROM language_model('kneser_ney', 2)
CREATE OR REPLACE MACRO language_model(method := 'kneser_ney', ngram := 3, source := 'tokens', history := NULL) AS TABLE
SELECT * FROM _language_model(method, ngram, source, NULL, history);
