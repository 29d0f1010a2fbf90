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

CREATE TEMP TABLE _names_before AS
SELECT doc_id, name AS former FROM _documents WHERE source_file IN (SELECT _moves.old_path FROM _moves);

UPDATE _documents SET
    source_file = _moves.path,
    name = CASE
        WHEN doc_id IN (SELECT _records.doc_id FROM _records) THEN _documents.name
        WHEN
            starts_with(_documents.name || '#', _moves.old_name || '#')
            OR starts_with(_documents.name, _moves.old_name || '/')
            THEN _moves.name || _documents.name[length(_moves.old_name) + 1:]
        ELSE _documents.name
    END
FROM _moves
WHERE source_file = _moves.old_path;

CREATE TEMP TABLE _renamed AS
SELECT DISTINCT sha256(nfc_normalize(former)) AS former_digest, sha256(nfc_normalize(name)) AS name_digest
FROM _names_before
INNER JOIN (SELECT doc_id, name FROM _documents) AS document USING (doc_id)
WHERE former <> name;

UPDATE _former_names SET name_digest = _renamed.name_digest FROM _renamed
WHERE _former_names.name_digest = _renamed.former_digest;

INSERT INTO _former_names SELECT * FROM _renamed;

DROP TABLE _names_before;
DROP TABLE _renamed;

UPDATE _files SET path = _moves.path, name = _moves.name, place = _moves.place, relative_place = _moves.relative_place
FROM _moves
WHERE _files.path = old_path;

UPDATE _history SET input = _moves.path FROM _moves
WHERE input = old_path AND action <> 'metadata';

-- What could not be read of an archive.
UPDATE _history SET
    input = _moves.path || input[length(old_path) + 1:],
    problem = replace(problem, old_path, _moves.path)
FROM _moves
WHERE action = 'left out' AND starts_with(input, old_path || '/');
