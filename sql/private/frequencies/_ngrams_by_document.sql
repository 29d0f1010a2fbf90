-- The counts that `_frequencies` takes, for the n-grams of some (word, freq) that reach both minimums.
CREATE OR REPLACE MACRO _ngrams_by_document(ids, lexicon, allowed, ngram, min_count, min_docs) AS TABLE
-- No n-gram is more frequent than its rarest word.
WITH _frequent_enough AS (
    SELECT * FROM query_table(allowed) WHERE freq >= greatest(min_count, min_docs) AND _valid_ngram(ngram)
),

_listable_words AS MATERIALIZED (
    SELECT * FROM _word_list('_frequent_enough')
),

_listable_ids AS NOT MATERIALIZED (
    SELECT * FROM _numbered(ids, lexicon, '_listable_words')
),

_in_documents AS MATERIALIZED (
    SELECT w1, w2, w3, w4, w5, w6, w7, w8, doc_id, count(*) AS k FROM _ngrams('_listable_ids', ngram) GROUP BY ALL
),

_listable AS MATERIALIZED (
    SELECT row(w1, w2, w3, w4, w5, w6, w7, w8) AS kept, _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS run
    FROM _in_documents
    GROUP BY w1, w2, w3, w4, w5, w6, w7, w8
    HAVING sum(k) >= min_count AND count(*) >= min_docs
)

SELECT array_to_string(words, ' ') AS item, 0 AS listed, doc_id, sum(k)::BIGINT AS k
FROM _spelled_ngrams('_listable', '_listable_words')
INNER JOIN _in_documents ON kept = row(w1, w2, w3, w4, w5, w6, w7, w8)
GROUP BY item, doc_id;
