-- The counts that came without text, if the source is the whole corpus: words, freq, docs.
CREATE OR REPLACE MACRO _imported_ngrams(source) AS TABLE
SELECT words, sum(freq)::BIGINT AS freq, sum(docs)::BIGINT AS docs
FROM _stored('_imported')
WHERE _is_whole(source, 'tokens')
GROUP BY words;
