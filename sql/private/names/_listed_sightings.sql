-- Those of some _sightings whose relation and collocate a sketch lists, when `names` is 'hide', 'only' or NULL.
CREATE OR REPLACE MACRO _listed_sightings(sightings, source, names) AS TABLE
WITH _marked_collocates AS (
    SELECT doc_id, sentence_id, position AS collocate_position, TRUE AS _is_marked FROM name_tokens(source)
),

_judged_sightings AS (
    SELECT * EXCLUDE (_is_marked)
    FROM query_table(sightings)
    LEFT JOIN _marked_collocates USING (doc_id, sentence_id, collocate_position)
    WINDOW of_row AS (PARTITION BY relation, collocate)
    QUALIFY _is_name(count(_is_marked) OVER of_row, count(*) OVER of_row) = _wants_names(names)
)

SELECT * FROM query_table(if(_wants_names(names) IS NULL, sightings, '_judged_sightings'));
