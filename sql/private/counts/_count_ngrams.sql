-- The definition of an n-gram's count: words, freq, docs.
CREATE OR REPLACE MACRO _count_ngrams(numbered, ngram) AS TABLE
SELECT _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS words, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _ngrams(numbered, ngram)
GROUP BY w1, w2, w3, w4, w5, w6, w7, w8;
