-- Puts its file's name before that of each document from $first_doc_id on whose name another file has used.
-- A document that is named as its file is, or by its id, keeps that.
UPDATE _documents SET name = clashing.file_name || '/' || _documents.name
FROM (
    WITH _with_files AS NOT MATERIALIZED (
        SELECT
            doc_id,
            document.name,
            source_file,
            _files.name AS file_name,
            (doc_id >= $first_doc_id AND document.name <> _files.name AND NOT json_exists(reading, 'id_column'))
            IS TRUE AS may_yield
        FROM (SELECT doc_id, name, source_file FROM _documents) AS document
        LEFT JOIN _files ON document.source_file = _files.path
    ),

    _owners AS (
        SELECT name, arg_min_null(source_file, (may_yield, doc_id)) AS owner
        FROM _with_files
        GROUP BY name
        HAVING count(*) > 1
    )

    SELECT doc_id, file_name
    FROM _with_files
    INNER JOIN _owners USING (name)
    WHERE may_yield AND source_file IS DISTINCT FROM owner
) AS clashing
WHERE _documents.doc_id = clashing.doc_id;
