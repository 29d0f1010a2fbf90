-- One row per token of a source without NULLs, and per sentence end: doc_id, sentence_id, the word w1, and w2 to w8
-- before it. A sentence starts with as many `opening` as needed, and ends in `closing`. So does a run between gaps.
-- The optimiser drops the windows of the columns that are not read.
CREATE OR REPLACE MACRO _predictions(numbered, opening, closing) AS TABLE
-- A window without an order of its own streams the sorted rows, at a third of the cost. It does so on one thread, so
-- its result is kept, for the next step to read on all.
WITH _with_history AS MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        word,
        _word_before(1, doc_id, sentence_id, position, word, opening) AS before_1,
        _word_before(2, doc_id, sentence_id, position, word, opening) AS before_2,
        _word_before(3, doc_id, sentence_id, position, word, opening) AS before_3,
        _word_before(4, doc_id, sentence_id, position, word, opening) AS before_4,
        _word_before(5, doc_id, sentence_id, position, word, opening) AS before_5,
        _word_before(6, doc_id, sentence_id, position, word, opening) AS before_6,
        _word_before(7, doc_id, sentence_id, position, word, opening) AS before_7,
        (
            coalesce(lead(position) OVER () <> position + 1, TRUE)
            OR (lead(sentence_id) OVER () IS DISTINCT FROM sentence_id)
            OR (lead(doc_id) OVER () IS DISTINCT FROM doc_id)
        ) AS is_last
    FROM (SELECT * FROM query_table(numbered) ORDER BY doc_id, sentence_id, position)
)

SELECT
    doc_id,
    sentence_id,
    if(is_end, closing, word) AS w1,
    if(is_end, word, before_1) AS w2,
    if(is_end, before_1, before_2) AS w3,
    if(is_end, before_2, before_3) AS w4,
    if(is_end, before_3, before_4) AS w5,
    if(is_end, before_4, before_5) AS w6,
    if(is_end, before_5, before_6) AS w7,
    if(is_end, before_6, before_7) AS w8
FROM (SELECT *, unnest(if(is_last, [FALSE, TRUE], [FALSE])) AS is_end FROM _with_history);
