-- The hits that start in a segment, with its segment_id and score, and their own `language`.
CREATE OR REPLACE MACRO _in_segments(hits) AS TABLE
SELECT hit.doc_id, hit.sentence_id, hit.first_position, hit.last_position, side.segment_id, side.score, side.language
FROM query_table(hits) AS hit
INNER JOIN (SELECT *, unnest(range(first_sentence, last_sentence + 1)) AS sentence_id FROM _sides()) AS side
    ON hit.sentence_id = side.sentence_id
WHERE hit.first_position BETWEEN side.first_position AND side.last_position;
