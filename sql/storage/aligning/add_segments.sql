-- Numbers the segments of _new_sides after the others, in the order of their text, and stores them.
INSERT INTO _segments
WITH _openings AS (SELECT *, min(first_position) OVER (PARTITION BY segment) AS opening FROM _new_sides)

SELECT
    (SELECT coalesce(max(known.segment_id), 0) FROM _segments AS known)
    + dense_rank() OVER (ORDER BY opening) AS segment_id,
    side.doc_id,
    first_position,
    last_position,
    first_token.sentence_id AS first_sentence,
    last_token.sentence_id AS last_sentence,
    score
FROM _openings AS side
INNER JOIN _tokens AS first_token ON side.first_position = first_token.position
INNER JOIN _tokens AS last_token ON side.last_position = last_token.position
ORDER BY side.doc_id, first_position;

DROP TABLE _new_sides;
