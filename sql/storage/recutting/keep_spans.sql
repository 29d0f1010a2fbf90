-- Sets aside the spans of the documents in _removed, placed by their characters. No way of cutting changes those.
CREATE TEMP VIEW _characters AS
SELECT
    doc_id,
    position,
    sum(size) OVER (PARTITION BY doc_id ORDER BY position) AS _up_to,
    _up_to - size AS _before
FROM (
    SELECT doc_id, position, length(replace(_written_form(word, _as_written), ' ', '')) AS size
    FROM _tokens
    SEMI JOIN _removed USING (doc_id)
    INNER JOIN _words USING (word_id)
) AS token;

CREATE TEMP TABLE _kept_spans AS
WITH _placed AS MATERIALIZED (SELECT * FROM _characters)

SELECT _spans.*, opening._before, closing._up_to
FROM _spans
INNER JOIN _placed AS opening ON _spans.first_position = opening.position
INNER JOIN _placed AS closing ON _spans.last_position = closing.position;
