-- One row per document that has a term of `ngram` words: doc_id, and how many it has as `size`.
CREATE OR REPLACE MACRO _term_sizes(ids, ngram) AS TABLE
SELECT * FROM _document_sizes(ids) WHERE ngram = 1
UNION ALL
SELECT * FROM _ngrams_per_document(ids, ngram) WHERE ngram > 1;
