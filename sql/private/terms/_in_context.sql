-- Some _term_words with their neighbours: the word as w1, whether it `is_noun`, the words before it as w2 to w4, the
-- keys of those before it as k2 to k6, where each starts as p1 to p4, the `classes` of as many as are in a row, whether
-- that row `is_amount` as it starts at one of the places `numbered`, how many words it is `since_name`, the
-- `next_class`, and the keys `next_key` and `after_next`.
CREATE OR REPLACE MACRO _in_context(words, marked, numbered) AS TABLE
-- These rows are sorted in memory, so they are kept narrow. Numbers are also far quicker to look back at than text.
WITH _narrow_words AS (
    SELECT
        doc_id,
        sentence_id,
        place,
        word,
        key,
        (position - place)::INTEGER AS shift,
        (last_position - position)::INTEGER AS extent,
        ascii(class)::TINYINT AS class,
        named.position IS NOT NULL AS is_named,
        counted.position IS NOT NULL AS is_counted
    FROM _streamed(words)
    LEFT JOIN query_table(marked) AS named USING (doc_id, sentence_id, position)
    LEFT JOIN query_table(numbered) AS counted USING (doc_id, sentence_id, position)
)

SELECT
    doc_id,
    sentence_id,
    word AS w1,
    class = ascii('N') AS is_noun,
    lag(word, 1) OVER w AS w2,
    lag(word, 2) OVER w AS w3,
    lag(word, 3) OVER w AS w4,
    lag(key, 1) OVER w AS k2,
    lag(key, 2) OVER w AS k3,
    lag(key, 3) OVER w AS k4,
    lag(key, 4) OVER w AS k5,
    lag(key, 5) OVER w AS k6,
    place + shift AS p1,
    place - 1 + lag(shift, 1) OVER w AS p2,
    place - 2 + lag(shift, 2) OVER w AS p3,
    place - 3 + lag(shift, 3) OVER w AS p4,
    p1 + extent AS last_position,
    CASE
        WHEN lag(place, 5) OVER w = place - 5 AND lag(sentence_id, 5) OVER w = sentence_id THEN 6
        WHEN lag(place, 4) OVER w = place - 4 AND lag(sentence_id, 4) OVER w = sentence_id THEN 5
        WHEN lag(place, 3) OVER w = place - 3 AND lag(sentence_id, 3) OVER w = sentence_id THEN 4
        WHEN lag(place, 2) OVER w = place - 2 AND lag(sentence_id, 2) OVER w = sentence_id THEN 3
        WHEN lag(place, 1) OVER w = place - 1 AND lag(sentence_id, 1) OVER w = sentence_id THEN 2
        ELSE 1
    END AS in_a_row,
    if(in_a_row = 1, chr(class), right(concat(
        chr(lag(class, 5) OVER w), chr(lag(class, 4) OVER w), chr(lag(class, 3) OVER w),
        chr(lag(class, 2) OVER w), chr(lag(class, 1) OVER w), chr(class)
    ), in_a_row)) AS classes,
    CASE in_a_row
        WHEN 1 THEN is_counted
        WHEN 2 THEN lag(is_counted, 1) OVER w
        WHEN 3 THEN lag(is_counted, 2) OVER w
        WHEN 4 THEN lag(is_counted, 3) OVER w
        ELSE FALSE
    END AS is_amount,
    CASE
        WHEN is_named THEN 0
        WHEN lag(is_named, 1) OVER w THEN 1
        WHEN lag(is_named, 2) OVER w THEN 2
        WHEN lag(is_named, 3) OVER w THEN 3
    END AS since_name,
    CASE
        WHEN lead(place, 1) OVER w = place + 1 AND lead(sentence_id, 1) OVER w = sentence_id
            THEN chr(lead(class, 1) OVER w)
    END AS next_class,
    lead(key, 1) OVER w AS next_key,
    CASE
        WHEN lead(place, 2) OVER w = place + 2 AND lead(sentence_id, 2) OVER w = sentence_id THEN lead(key, 2) OVER w
    END AS after_next
FROM _narrow_words
WINDOW w AS (PARTITION BY doc_id ORDER BY sentence_id, place);
