-- One row per token of a source of _model_id words, and per sentence end: doc_id, sentence_id, and the `ids` of the
-- `ngram` words that end there, filled up with <s>. A gap in the positions ends a sentence too.
CREATE OR REPLACE MACRO _predictions(numbered, ngram) AS TABLE
WITH _with_history AS (
    SELECT
        doc_id,
        sentence_id,
        -- The optimiser drops the windows that a constant `ngram` rules out.
        concat(
            CASE
                WHEN ngram <= 7 THEN ''
                WHEN lag(position, 7) OVER w IS DISTINCT FROM position - 7 THEN '<s> '
                WHEN lag(sentence_id, 7) OVER w IS DISTINCT FROM sentence_id THEN '<s> '
                ELSE lag(word, 7) OVER w
            END,
            CASE
                WHEN ngram <= 6 THEN ''
                WHEN lag(position, 6) OVER w IS DISTINCT FROM position - 6 THEN '<s> '
                WHEN lag(sentence_id, 6) OVER w IS DISTINCT FROM sentence_id THEN '<s> '
                ELSE lag(word, 6) OVER w
            END,
            CASE
                WHEN ngram <= 5 THEN ''
                WHEN lag(position, 5) OVER w IS DISTINCT FROM position - 5 THEN '<s> '
                WHEN lag(sentence_id, 5) OVER w IS DISTINCT FROM sentence_id THEN '<s> '
                ELSE lag(word, 5) OVER w
            END,
            CASE
                WHEN ngram <= 4 THEN ''
                WHEN lag(position, 4) OVER w IS DISTINCT FROM position - 4 THEN '<s> '
                WHEN lag(sentence_id, 4) OVER w IS DISTINCT FROM sentence_id THEN '<s> '
                ELSE lag(word, 4) OVER w
            END,
            CASE
                WHEN ngram <= 3 THEN ''
                WHEN lag(position, 3) OVER w IS DISTINCT FROM position - 3 THEN '<s> '
                WHEN lag(sentence_id, 3) OVER w IS DISTINCT FROM sentence_id THEN '<s> '
                ELSE lag(word, 3) OVER w
            END,
            CASE
                WHEN ngram <= 2 THEN ''
                WHEN lag(position, 2) OVER w IS DISTINCT FROM position - 2 THEN '<s> '
                WHEN lag(sentence_id, 2) OVER w IS DISTINCT FROM sentence_id THEN '<s> '
                ELSE lag(word, 2) OVER w
            END,
            CASE
                WHEN ngram <= 1 THEN ''
                WHEN lag(position, 1) OVER w IS DISTINCT FROM position - 1 THEN '<s> '
                WHEN lag(sentence_id, 1) OVER w IS DISTINCT FROM sentence_id THEN '<s> '
                ELSE lag(word, 1) OVER w
            END,
            word
        ) AS history,
        lead(position) OVER w IS DISTINCT FROM position + 1
        OR lead(sentence_id) OVER w IS DISTINCT FROM sentence_id AS is_last
    FROM query_table(numbered)
    WINDOW w AS (PARTITION BY doc_id ORDER BY sentence_id, position)
)

SELECT doc_id, sentence_id, if(is_end, _shorter(history) || '</s>', history) AS ids
FROM (SELECT doc_id, sentence_id, history, unnest(if(is_last, [FALSE, TRUE], [FALSE])) AS is_end FROM _with_history);
