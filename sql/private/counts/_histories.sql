-- One row per token of a source that has `word` and no NULL in it, with `words`: the unbroken run of up to `ngram`
-- words of its sentence that ends in it.
CREATE OR REPLACE MACRO _histories(source, ngram) AS TABLE
SELECT
    doc_id,
    sentence_id,
    position,
    -- The optimiser drops the windows that a constant `ngram` rules out.
    list_filter([
        CASE
            WHEN
                ngram > 7 AND lag(position, 7) OVER w = position - 7
                AND lag(sentence_id, 7) OVER w IS NOT DISTINCT FROM sentence_id
                THEN lag(word, 7) OVER w
        END,
        CASE
            WHEN
                ngram > 6 AND lag(position, 6) OVER w = position - 6
                AND lag(sentence_id, 6) OVER w IS NOT DISTINCT FROM sentence_id
                THEN lag(word, 6) OVER w
        END,
        CASE
            WHEN
                ngram > 5 AND lag(position, 5) OVER w = position - 5
                AND lag(sentence_id, 5) OVER w IS NOT DISTINCT FROM sentence_id
                THEN lag(word, 5) OVER w
        END,
        CASE
            WHEN
                ngram > 4 AND lag(position, 4) OVER w = position - 4
                AND lag(sentence_id, 4) OVER w IS NOT DISTINCT FROM sentence_id
                THEN lag(word, 4) OVER w
        END,
        CASE
            WHEN
                ngram > 3 AND lag(position, 3) OVER w = position - 3
                AND lag(sentence_id, 3) OVER w IS NOT DISTINCT FROM sentence_id
                THEN lag(word, 3) OVER w
        END,
        CASE
            WHEN
                ngram > 2 AND lag(position, 2) OVER w = position - 2
                AND lag(sentence_id, 2) OVER w IS NOT DISTINCT FROM sentence_id
                THEN lag(word, 2) OVER w
        END,
        CASE
            WHEN
                ngram > 1 AND lag(position, 1) OVER w = position - 1
                AND lag(sentence_id, 1) OVER w IS NOT DISTINCT FROM sentence_id
                THEN lag(word, 1) OVER w
        END,
        word
    ], lambda earlier: earlier IS NOT NULL) AS words
FROM query_table(source)
-- A partition for each sentence would take twice as long.
WINDOW w AS (PARTITION BY doc_id ORDER BY sentence_id, position);
