-- A table of the corpus file. For NULL, and in a database that is no corpus, no rows.
CREATE OR REPLACE MACRO _stored(table_name) AS TABLE
WITH _nothing_stored AS (
    SELECT
        0 AS doc_id, 0 AS position, 0 AS first_position, 0 AS last_position, 0 AS word_id, 0 AS lower_id, '' AS word,
        '' AS lemma, '' AS pos, '' AS deprel, '' AS name, [''] AS words, 0::BIGINT AS freq, 0::BIGINT AS docs,
        0 AS sentence_id, '' AS w1, '' AS w2, 0::BIGINT AS n12, '' AS former_digest, '' AS name_digest,
        '' AS language, 0 AS segment_id, 0 AS first_sentence, 0 AS last_sentence, 0::DOUBLE AS score, 0 AS other_doc_id,
        0 AS other_position
    WHERE FALSE
)

SELECT * FROM query_table(coalesce(if(_corpus_stamp() <> '', table_name, NULL), '_nothing_stored'));
