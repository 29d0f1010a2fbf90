-- Keeps only digests of what is in _removed: of the files with $paths, which go whole, and of the documents in _marks.
CREATE TEMP TABLE _kept_marks AS
SELECT path, list(mark) AS marks
FROM _marks
SEMI JOIN _removed USING (doc_id)
WHERE is_telling AND kind <> 'name in format 3'
GROUP BY path;

UPDATE _files SET removed = _files.removed || _kept_marks.marks FROM _kept_marks
WHERE _files.path = _kept_marks.path;

CREATE TEMP TABLE _leaving AS SELECT * FROM _files WHERE path IN (SELECT unnest($paths::VARCHAR[]));

INSERT INTO _removed_files
SELECT place, relative_place, digest, marks FROM _leaving LEFT JOIN _kept_marks USING (path);

DROP TABLE _marks;

DROP TABLE _kept_marks;

DELETE FROM _files WHERE path IN (SELECT _leaving.path FROM _leaving);

UPDATE _history SET input = NULL, options = NULL, problem = NULL
WHERE action <> 'metadata' AND input IN (SELECT _leaving.path FROM _leaving);

-- What could not be read of an archive.
UPDATE _history SET input = NULL, problem = NULL
WHERE action = 'left out' AND EXISTS (SELECT 1 FROM _leaving WHERE starts_with(input, path || '/'));

DROP TABLE _leaving;
