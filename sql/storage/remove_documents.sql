-- Takes out the documents in _removed, their imported counts, and each file that has no document left.
-- A file of records stays, as its documents may have the doc_id of earlier ones.
DELETE FROM _imported WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _dropped WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _described WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _documents WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _files WHERE NOT json_exists(reading, 'id_column') AND first_doc_id NOT IN (
    SELECT file.first_doc_id
    FROM _documents AS document
    ASOF JOIN _files AS file ON document.doc_id >= file.first_doc_id
    WHERE document.doc_id < file.first_doc_id + file.documents
);

DROP TABLE _removed;
