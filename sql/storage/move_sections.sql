-- The sections of a file have its name as metadata too.
UPDATE _documents SET file = _moves.name FROM _moves
WHERE source_file = _moves.path AND file::VARCHAR = _moves.old_name;
