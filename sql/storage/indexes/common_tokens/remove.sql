-- Forgets the documents in _removed. A word stays common, and so would one that was later given its id.
DELETE FROM _common_tokens WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);
