-- Notes the sentences that came after position $after. The tokens are read as they are stored, which is in order, as
-- grouping them would take several times as long.
INSERT INTO _sentence_extents
SELECT
    doc_id,
    position AS first_position,
    coalesce(lead(earlier) OVER (), (SELECT max(token.position) FROM _tokens AS token)) AS last_position
FROM (
    SELECT doc_id, position, lag(position) OVER () AS earlier, sentence_id <> lag(sentence_id, 1, -1) OVER () AS opens
    FROM _tokens
    WHERE position > $after
)
WHERE opens;
