-- The counts that `_frequencies` takes, for the n-grams of a lexicon's words that reach both minimums.
CREATE OR REPLACE MACRO _ngrams_by_document(source, lexicon, ngram, min_count, min_docs) AS TABLE
WITH _listable_words AS MATERIALIZED (
    -- No n-gram is more frequent than its rarest word.
    SELECT * FROM query_table(lexicon) WHERE freq >= greatest(min_count, min_docs) AND _valid_ngram(ngram)
),

_listable_ids AS NOT MATERIALIZED (
    SELECT * FROM _numbered(source, '_listable_words')
),

_in_documents AS MATERIALIZED (
    SELECT [word] AS ids, doc_id, count(*) AS k FROM _listable_ids WHERE ngram = 1 GROUP BY word, doc_id
    UNION ALL
    SELECT words AS ids, doc_id, count(*) AS k
    FROM _histories('_listable_ids', ngram)
    WHERE ngram > 1 AND len(words) = ngram
    GROUP BY words, doc_id
),

_listable AS MATERIALIZED (
    SELECT ids, ids AS kept FROM _in_documents GROUP BY ids HAVING sum(k) >= min_count AND count(*) >= min_docs
)

SELECT array_to_string(words, ' ') AS item, 0 AS listed, doc_id, sum(k)::BIGINT AS k
FROM _spelled_ngrams('_listable', '_listable_words')
INNER JOIN _in_documents ON kept = ids
GROUP BY item, doc_id;
