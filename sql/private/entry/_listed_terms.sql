-- The terms of `ngram` words that a side of `keywords` has as counts, with no text to count: word, freq, docs. They are
-- the rows of a frequency list, or the imported counts of the corpus.
CREATE OR REPLACE MACRO _listed_terms(relation, ngram) AS TABLE
SELECT word::VARCHAR AS word, _whole_count(entry.freq) AS freq, entry.docs::BIGINT AS docs
FROM (SELECT *, NULL AS word FROM _side(relation)) AS entry
WHERE
    _is_list(relation) AND word IS NOT NULL
    AND (ngram = 1 OR len(string_split(word::VARCHAR, ' ')) = ngram)
UNION ALL
SELECT array_to_string(words, ' ') AS word, freq, docs
FROM _imported_ngrams(relation)
WHERE len(words) = ngram AND freq > 0;
