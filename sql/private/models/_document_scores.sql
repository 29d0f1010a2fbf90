-- Some sentence_scores summed for each of some (doc_id, name) rows. A document without a word has no perplexity.
CREATE OR REPLACE MACRO _document_scores(scores, named) AS TABLE
WITH _summed AS (
    SELECT
        doc_id,
        coalesce(_log_sum(sentence.log10_p), 0) AS log10_p,
        coalesce(sum(sentence.predictions), 0)::BIGINT AS predictions,
        coalesce(sum(sentence.unknown_words), 0)::BIGINT AS unknown_words,
        name
    FROM query_table(named)
    LEFT JOIN query_table(scores) AS sentence USING (doc_id)
    GROUP BY doc_id, name
)

SELECT * EXCLUDE (name), pow(10, -log10_p / nullif(predictions, 0)) AS perplexity, name FROM _summed;
