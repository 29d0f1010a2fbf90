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
        if(
            lag(position, 1) OVER () = position - 1
            AND lag(sentence_id, 1) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id, 1) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word, 1) OVER (),
            opening
        ) AS before_1,
        if(
            lag(position, 2) OVER () = position - 2
            AND lag(sentence_id, 2) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id, 2) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word, 2) OVER (),
            opening
        ) AS before_2,
        if(
            lag(position, 3) OVER () = position - 3
            AND lag(sentence_id, 3) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id, 3) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word, 3) OVER (),
            opening
        ) AS before_3,
        if(
            lag(position, 4) OVER () = position - 4
            AND lag(sentence_id, 4) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id, 4) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word, 4) OVER (),
            opening
        ) AS before_4,
        if(
            lag(position, 5) OVER () = position - 5
            AND lag(sentence_id, 5) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id, 5) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word, 5) OVER (),
            opening
        ) AS before_5,
        if(
            lag(position, 6) OVER () = position - 6
            AND lag(sentence_id, 6) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id, 6) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word, 6) OVER (),
            opening
        ) AS before_6,
        if(
            lag(position, 7) OVER () = position - 7
            AND lag(sentence_id, 7) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id, 7) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word, 7) OVER (),
            opening
        ) AS before_7,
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
