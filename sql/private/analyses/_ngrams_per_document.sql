-- One row per document that has an n-gram: doc_id, size (how many it has). Only sentences with gaps need _ngrams.
CREATE OR REPLACE MACRO _ngrams_per_document(ids, ngram) AS TABLE
WITH _sentence_sizes AS MATERIALIZED (
    SELECT doc_id, sentence_id, count(*) AS tokens, max(position) - min(position) >= count(*) AS has_gaps
    FROM query_table(ids)
    GROUP BY doc_id, sentence_id
),

_with_gaps AS (
    SELECT doc_id, sentence_id, position, id AS word
    FROM query_table(ids) AS token
    SEMI JOIN (SELECT * FROM _sentence_sizes WHERE has_gaps) AS gapped
        ON token.doc_id IS NOT DISTINCT FROM gapped.doc_id AND token.sentence_id IS NOT DISTINCT FROM gapped.sentence_id
)

SELECT doc_id, sum(size)::BIGINT AS size
FROM (
    SELECT doc_id, tokens - ngram + 1 AS size FROM _sentence_sizes WHERE NOT has_gaps AND tokens >= ngram
    UNION ALL
    SELECT doc_id, 1 AS size FROM _ngrams('_with_gaps', ngram)
)
GROUP BY doc_id;
