-- One row per token and per sentence end of a source that is `numbered` by model_words: doc_id, sentence_id, the word
-- w1, and w2 to w8 before it. A sentence starts with as many <s> as needed, and ends in </s>. So does a run between
-- gaps. The optimiser drops the windows of the columns that are not read.
CREATE OR REPLACE MACRO _predictions(numbered, source) AS TABLE
-- The corpus's own positions never start again, and one key sorts several times as fast as three.
WITH _in_order AS (
    SELECT * FROM query_table(numbered)
    ORDER BY { 'whole': position, 'other': (doc_id, sentence_id, position) }[
        if(_is_whole(source, lower(source)), 'whole', 'other')
    ]
),

-- A window without an order of its own streams the sorted rows, at a third of the cost.
_with_previous AS (
    SELECT
        doc_id,
        sentence_id,
        word,
        if(
            lag(position) OVER () = position - 1
            AND lag(sentence_id) OVER () IS NOT DISTINCT FROM sentence_id
            AND lag(doc_id) OVER () IS NOT DISTINCT FROM doc_id,
            lag(word) OVER (),
            -2
        ) AS before_1
    FROM _in_order
),

-- It does so on one thread, so its result is kept, for the next step to read on all.
_with_history AS MATERIALIZED (
    SELECT
        *,
        lead(before_1, 1, -2) OVER () = -2 AS is_last,
        lag(before_1, 1) OVER () AS before_2,
        lag(before_1, 2) OVER () AS before_3,
        lag(before_1, 3) OVER () AS before_4,
        lag(before_1, 4) OVER () AS before_5,
        lag(before_1, 5) OVER () AS before_6,
        lag(before_1, 6) OVER () AS before_7
    FROM _with_previous
)

SELECT
    doc_id,
    sentence_id,
    if(is_end, -1, word) AS w1,
    if(is_end, word, before_1) AS w2,
    if(w2 = -2, -2, if(is_end, before_1, before_2)) AS w3,
    if(w3 = -2, -2, if(is_end, before_2, before_3)) AS w4,
    if(w4 = -2, -2, if(is_end, before_3, before_4)) AS w5,
    if(w5 = -2, -2, if(is_end, before_4, before_5)) AS w6,
    if(w6 = -2, -2, if(is_end, before_5, before_6)) AS w7,
    if(w7 = -2, -2, if(is_end, before_6, before_7)) AS w8
FROM (SELECT *, unnest(if(is_last, [FALSE, TRUE], [FALSE])) AS is_end FROM _with_history);
