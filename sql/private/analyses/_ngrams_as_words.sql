-- A source that has a token for each n-gram of another, its words joined by spaces.
CREATE OR REPLACE MACRO _ngrams_as_words(source, ngram) AS TABLE
WITH _joined_tokens AS (
    SELECT doc_id, sentence_id, position, word FROM _source(source)
)

SELECT doc_id, sentence_id, position, array_to_string(words, ' ') AS word
FROM _histories('_joined_tokens', ngram)
WHERE len(words) = ngram;
