-- Puts the _kept_spans on the new tokens that start in them, or else on the one that they lie in. Entities that were
-- found anew take the place of the earlier ones.
CREATE TEMP TABLE _restored_spans AS
WITH _placed AS MATERIALIZED (SELECT * FROM _characters)

SELECT
    kept.* EXCLUDE (_before, _up_to, first_position, last_position),
    least(opening.position, closing.position) AS first_position,
    closing.position AS last_position
FROM _kept_spans AS kept
ASOF LEFT JOIN _placed AS opening ON kept.doc_id = opening.doc_id AND kept._before <= opening._before
ASOF JOIN _placed AS closing ON kept.doc_id = closing.doc_id AND kept._up_to > closing._before
WHERE NOT (kind = 'ne' AND $has_entities);

DELETE FROM _spans WHERE kind <> 'ne' AND doc_id IN (SELECT _removed.doc_id FROM _removed);

INSERT INTO _spans BY NAME SELECT * FROM _restored_spans ORDER BY first_position, last_position DESC;

-- Spacing that was a guess stays one.
UPDATE _tokens SET _space_before = NULL WHERE doc_id IN (SELECT _pieces.doc_id FROM _pieces WHERE NOT is_as_written);

UPDATE _extents SET is_as_written = FALSE
WHERE doc_id IN (SELECT _pieces.doc_id FROM _pieces WHERE NOT _pieces.is_as_written);

DROP TABLE _restored_spans;
DROP TABLE _kept_spans;
DROP VIEW _characters;
DROP TABLE _pieces;
DROP TABLE _removed;
