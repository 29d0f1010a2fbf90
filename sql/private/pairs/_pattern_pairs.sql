-- One row per adjacent pair of _spelled tokens whose tags match two patterns: doc_id, sentence_id, position,
-- is_repeated, w1, w2.
CREATE OR REPLACE MACRO _pattern_pairs(spelled, first_pos, second_pos) AS TABLE
WITH _either_tag AS (
    SELECT doc_id, sentence_id, position, is_repeated, { 'word': token.word, 'pos': pos } AS word
    FROM query_table(spelled) AS token
    WHERE pos GLOB first_pos OR pos GLOB second_pos
)

SELECT doc_id, sentence_id, position, is_repeated, w1.word AS w1, w2.word AS w2
FROM _ngrams('_either_tag', 2) AS pair
WHERE pair.w1.pos GLOB first_pos AND pair.w2.pos GLOB second_pos;
