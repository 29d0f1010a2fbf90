-- Remembers the files in $read, and where those in $kept_out are now. Both are JSON lists.
CREATE TEMP TABLE _seen_files AS
SELECT
    is_read,
    unnest(
        from_json(
            files,
            '[{"path": "VARCHAR", "name": "VARCHAR", "place": "VARCHAR", "relative_place": "VARCHAR",'
            || '"digest": "VARCHAR", "reading": "VARCHAR", "first_doc_id": "BIGINT", "documents": "BIGINT",'
            || '"removed": "VARCHAR[]"}]'
        ),
        recursive := TRUE
    ) AS fields
FROM (VALUES (TRUE, $read), (FALSE, $kept_out)) AS lists (is_read, files);

DELETE FROM _files
WHERE path IN (SELECT unnest([seen.path, seen.place]) FROM _seen_files AS seen WHERE seen.is_read);

INSERT INTO _files BY NAME SELECT * EXCLUDE (is_read) FROM _seen_files WHERE is_read;

DELETE FROM _removed_files USING _seen_files AS seen
WHERE seen.is_read AND _removed_files.place = seen.place AND _removed_files.digest = seen.digest;

INSERT INTO _removed_files (place, relative_place, digest)
SELECT place, relative_place, digest FROM _seen_files WHERE NOT is_read
EXCEPT
SELECT place, relative_place, digest FROM _removed_files;

DROP TABLE _seen_files;
