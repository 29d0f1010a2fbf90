-- The new records, which are the documents in some ranges of doc_id, and the documents that they replace.
CREATE TEMP TABLE _arrived AS
SELECT document.doc_id, document.name, _records.doc_id AS earlier_id, added.may_return
FROM _documents AS document
INNER JOIN (SELECT unnest($starts) AS starts, unnest($stops) AS stops, unnest($may_return) AS may_return) AS added
    ON document.doc_id >= added.starts AND document.doc_id < added.stops
LEFT JOIN _records ON sha256(document.name) = _records.id_digest;

CREATE TEMP TABLE _removed AS
SELECT doc_id FROM _documents WHERE doc_id IN (SELECT _arrived.earlier_id FROM _arrived);

-- A record that was removed stays out until it is asked for.
INSERT INTO _removed
SELECT doc_id FROM _arrived
WHERE NOT may_return AND earlier_id IS NOT NULL AND earlier_id NOT IN (SELECT _documents.doc_id FROM _documents);
