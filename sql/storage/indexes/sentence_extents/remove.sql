-- Forgets the documents in _removed.
DELETE FROM _sentence_extents WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);
