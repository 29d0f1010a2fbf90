-- The new records, which are the documents in some ranges of doc_id, and the documents that they replace.
CREATE TEMP TABLE _arrived AS
SELECT document.doc_id, document.name, _records.doc_id AS earlier_id
FROM _documents AS document
SEMI JOIN (SELECT unnest($starts) AS starts, unnest($stops) AS stops) AS added
    ON document.doc_id >= added.starts AND document.doc_id < added.stops
LEFT JOIN _records ON document.name = _records.name;

CREATE TEMP TABLE _removed AS
SELECT doc_id FROM _documents WHERE doc_id IN (SELECT _arrived.earlier_id FROM _arrived);
