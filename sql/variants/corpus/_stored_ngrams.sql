-- Imported counts of any length.
CREATE OR REPLACE MACRO _stored_ngrams() AS TABLE
SELECT words, sum(freq)::BIGINT AS freq, sum(docs)::BIGINT AS docs
FROM _imported
GROUP BY words;
