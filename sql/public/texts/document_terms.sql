-- A document-term matrix, with one row per item and document that has it: doc_id, item, freq. The items, their order
-- and the arguments are those of `frequency`. An item that no document has gets one row, without a doc_id.
-- Example: FROM document_terms(top_n := 20)
CREATE OR REPLACE MACRO document_terms(
    source := 'tokens', hits := NULL, ngram := 1, top_n := NULL, min_count := 1, min_docs := 1, words_only := NULL,
    stop_words := [], names := NULL, items := NULL
) AS TABLE
WITH _matrix_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_matrix_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_matrix_items AS MATERIALIZED (
    SELECT
        item AS word, row_number() OVER (ORDER BY list_position(items::VARCHAR[], item), freq DESC, item) AS standing
    FROM frequency(source, hits, NULL, ngram, 0.99, top_n, min_count, min_docs, words_only, stop_words, names, items)
),

_matrix_words AS MATERIALIZED (SELECT * FROM _words_in('_matrix_items', '_matrix_lexicon', ngram)),

_ngram_cells AS (
    SELECT doc_id, item, count(*) AS freq
    FROM _ngram_sightings('_matrix_ids', '_matrix_lexicon', '_matrix_words', ngram)
    GROUP BY doc_id, item
),

_cells_of_words AS (SELECT * FROM _spelled_items('_ngram_cells', '_matrix_words', ngram)),

_cells_of_hits AS (SELECT doc_id, word, count(*) AS freq FROM _hit_sightings(hits, source, NULL) GROUP BY doc_id, word)

SELECT doc_id, word AS item, coalesce(freq, 0) AS freq
FROM _matrix_items
LEFT JOIN query_table(if(hits IS NULL, '_cells_of_words', '_cells_of_hits')) USING (word)
ORDER BY standing, doc_id;
