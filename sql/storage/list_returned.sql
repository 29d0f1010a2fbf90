-- The documents in _marks that may have been removed from their file before, and whether they surely were.
-- One that the last version had is not among them, though it may have taken a removed one's name.
CREATE TEMP TABLE _returned AS
SELECT
    doc_id,
    path,
    bool_or(kind NOT IN ('name', 'likeness')) OR count(DISTINCT kind) > 1 AS is_sure
FROM _marks
SEMI JOIN (SELECT path, unnest(removed) AS mark FROM _files) AS unwanted USING (path, mark)
WHERE is_telling
GROUP BY doc_id, path
HAVING is_sure OR doc_id NOT IN (
    SELECT known.doc_id
    FROM _marks AS known
    SEMI JOIN _earlier_marks USING (path, kind, mark)
    WHERE kind IN ('text', 'likeness')
);
