-- Follows the files in $moves, a JSON list, to their new places. Documents that are named after a file are renamed.
CREATE TEMP TABLE _moves AS
SELECT
    unnest(
        from_json(
            $moves,
            '[{"old_path": "VARCHAR", "old_name": "VARCHAR", "path": "VARCHAR", "name": "VARCHAR",'
            || '"place": "VARCHAR", "relative_place": "VARCHAR"}]'
        ),
        recursive := TRUE
    ) AS fields;

UPDATE _documents SET
    source_file = _moves.path,
    name = CASE
        WHEN doc_id IN (SELECT _records.doc_id FROM _records) THEN _documents.name
        WHEN starts_with(_documents.name || '#', old_name || '#') OR starts_with(_documents.name, old_name || '/')
            THEN _moves.name || _documents.name[length(old_name) + 1:]
        ELSE _documents.name
    END
FROM _moves
WHERE source_file = old_path;

UPDATE _files SET path = _moves.path, name = _moves.name, place = _moves.place, relative_place = _moves.relative_place
FROM _moves
WHERE _files.path = old_path;

UPDATE _history SET input = _moves.path FROM _moves
WHERE input = old_path AND action <> 'metadata';
