-- One row per token, with `words`: the unbroken run of up to `ngram` words of its sentence that ends in it.
CREATE OR REPLACE MACRO _histories(source, ngram) AS TABLE
SELECT
    doc_id,
    sentence_id,
    position,
    -- The optimiser drops the windows that a constant `ngram` rules out.
    list_filter([
        CASE WHEN ngram > 7 AND lag(position, 7) OVER sentence = position - 7 THEN lag(word, 7) OVER sentence END,
        CASE WHEN ngram > 6 AND lag(position, 6) OVER sentence = position - 6 THEN lag(word, 6) OVER sentence END,
        CASE WHEN ngram > 5 AND lag(position, 5) OVER sentence = position - 5 THEN lag(word, 5) OVER sentence END,
        CASE WHEN ngram > 4 AND lag(position, 4) OVER sentence = position - 4 THEN lag(word, 4) OVER sentence END,
        CASE WHEN ngram > 3 AND lag(position, 3) OVER sentence = position - 3 THEN lag(word, 3) OVER sentence END,
        CASE WHEN ngram > 2 AND lag(position, 2) OVER sentence = position - 2 THEN lag(word, 2) OVER sentence END,
        CASE WHEN ngram > 1 AND lag(position, 1) OVER sentence = position - 1 THEN lag(word, 1) OVER sentence END,
        word
    ], lambda earlier: earlier IS NOT NULL) AS words
FROM _source(source)
WINDOW sentence AS (PARTITION BY doc_id, sentence_id ORDER BY position);
