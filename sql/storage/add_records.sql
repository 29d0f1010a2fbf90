-- Remembers the doc_id of each record that has come for the first time.
INSERT INTO _records SELECT sha256(name) AS id_digest, doc_id FROM _arrived WHERE earlier_id IS NULL;

DROP TABLE _arrived;

DROP TABLE IF EXISTS _removed;
