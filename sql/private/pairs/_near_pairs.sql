-- One row for each token of `earlier` and each of `later` that is `nearest` to `farthest` positions after it in its
-- sentence: doc_id, sentence_id, first_position, last_position, is_repeated, w1, w2.
CREATE OR REPLACE MACRO _near_pairs(earlier, later, nearest, farthest) AS TABLE
SELECT
    one.doc_id, one.sentence_id, one.position AS first_position, last_position, one.is_repeated,
    one.word AS w1, other.word AS w2
FROM (SELECT *, position + unnest(range(nearest, farthest + 1)) AS last_position FROM query_table(earlier)) AS one
INNER JOIN query_table(later) AS other
    ON
        one.last_position = other.position
        AND one.doc_id IS NOT DISTINCT FROM other.doc_id AND one.sentence_id IS NOT DISTINCT FROM other.sentence_id;
