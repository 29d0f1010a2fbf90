-- Keeps only digests of what is in _removed: of the files with $paths, which go whole, and of the documents in _marks.
UPDATE _files SET removed = _files.removed || parts.marks
FROM (
    SELECT source_file, flatten(list(marks)) AS marks FROM _marks SEMI JOIN _removed USING (doc_id) GROUP BY source_file
) AS parts
WHERE path = parts.source_file;

DROP TABLE _marks;

CREATE TEMP TABLE _leaving AS SELECT * FROM _files WHERE path IN (SELECT unnest($paths::VARCHAR[]));

INSERT INTO _removed_files SELECT place, relative_place, digest FROM _leaving;

DELETE FROM _files WHERE path IN (SELECT _leaving.path FROM _leaving);

UPDATE _history SET input = NULL, options = NULL, problem = NULL
WHERE action <> 'metadata' AND input IN (SELECT _leaving.path FROM _leaving);

-- What could not be read of an archive.
UPDATE _history SET input = NULL, problem = NULL
WHERE action = 'left out' AND EXISTS (SELECT 1 FROM _leaving WHERE starts_with(input, path || '/'));

DROP TABLE _leaving;
