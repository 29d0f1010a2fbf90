-- Stores the new paths of the files in _moves.
UPDATE _documents SET source_file = _moves.path FROM _moves
WHERE _documents.source_file = _moves.old_path;

UPDATE _files SET path = _moves.path, relative_path = _moves.relative_path FROM _moves
WHERE _files.path = _moves.old_path;
