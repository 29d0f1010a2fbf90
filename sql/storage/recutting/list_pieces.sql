-- Deals the text of the documents in _removed into rounds of about $size tokens, in the order of their ids.
CREATE OR REPLACE TEMP TABLE _pieces AS
SELECT
    *,
    least(piece_start + $size - 1, last_position) AS piece_end,
    (sum(piece_end - piece_start + 1) OVER (ORDER BY doc_id, piece_start))::BIGINT // $size AS round
FROM (
    SELECT
        doc_id, last_position, language, is_as_written,
        NOT is_as_written OR doc_id IN (SELECT span.doc_id FROM _spans AS span WHERE span.kind = 's') AS has_sentences,
        unnest(range(first_position, last_position + 1, $size)) AS piece_start
    FROM _extents
    SEMI JOIN _removed USING (doc_id)
    INNER JOIN _languages USING (doc_id)
) AS piece;
