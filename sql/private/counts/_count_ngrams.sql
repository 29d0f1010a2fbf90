-- The definition of an n-gram's count, for a source that _histories takes: words, freq, docs.
CREATE OR REPLACE MACRO _count_ngrams(source, ngram) AS TABLE
SELECT words, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _histories(source, ngram)
WHERE len(words) = ngram
GROUP BY words;
