-- Format 4 marks repeated text, and stores the witnesses of each pair. Both are found next.
ALTER TABLE _tokens ADD COLUMN is_repeated BOOLEAN DEFAULT FALSE;
ALTER TABLE _pairs ADD COLUMN witnesses BIGINT;

UPDATE _colloc SET format_version = 4, scores_digest = '';
