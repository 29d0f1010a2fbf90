-- Format 4 holds no path above what the user named, and of removed documents only digests. store/ledger/ says how.
CREATE TEMP MACRO _path_digest(path) AS left(sha256(path), 32);

CREATE TEMP MACRO _path_parts(path) AS regexp_split_to_array(path, if(path[1] = '/', '/', '[/\\]'));

CREATE TEMP MACRO _place_of(path) AS
array_to_string(list_transform(_path_parts(path)[:-2], lambda part: left(sha256(part), 2)), '')
|| ':' || _path_digest(path);

-- A file keeps as much of its path as its documents' names have, and one folder more if files came from several.
-- That folder is never the corpus file's own, nor one above it.
CREATE TEMP TABLE _new_paths AS
WITH _named AS (
    SELECT source_file, max(len(string_split(name, '/'))) AS depth
    FROM _documents
    WHERE ends_with(array_to_string(_path_parts(source_file), '/'), '/' || regexp_replace(name, '#\d+$', ''))
    GROUP BY source_file
),

_old AS (
    SELECT
        path AS old_path,
        coalesce('/' || (any_value(reading) ->> 'table'), '') AS ending,
        _path_parts(left(path, length(path) - length(ending))) AS parts,
        _path_parts(left(any_value(relative_path), length(any_value(relative_path)) - length(ending))) AS way,
        coalesce(any_value(depth), 1) AS depth
    FROM (
        SELECT path, relative_path, reading FROM _files
        UNION ALL BY NAME
        SELECT DISTINCT source_file AS path FROM _documents
    ) AS known
    LEFT JOIN _named ON path = source_file
    WHERE path <> ''
    GROUP BY path
),

_shortened AS (
    SELECT
        old_path,
        ending,
        array_to_string(parts[-depth:], '/') AS name,
        ((count(DISTINCT parts[:-depth - 1]) OVER () > 1 AND way[-depth - 1] NOT IN ('.', '..')) IS TRUE)::INTEGER
            AS more,
        array_to_string(parts[-depth - more:], '/') || ending AS path
    FROM _old
)

SELECT
    old_path,
    ending,
    name,
    path || coalesce(' (' || nullif(row_number() OVER (PARTITION BY path ORDER BY old_path), 1) || ')', '') AS path
FROM _shortened;

CREATE TABLE _removed_files AS
SELECT DISTINCT _place_of(input) AS place, _place_of(input) AS relative_place, digest, []::VARCHAR[] AS marks
FROM _history
WHERE action = 'removed' AND input NOT IN (SELECT _files.path FROM _files);

CREATE OR REPLACE TABLE _files AS
WITH _removed_parts AS (
    SELECT input AS old_path, list_transform(flatten(list(names)), lambda name: sha256(name)) AS removed
    FROM _history
    WHERE action = 'removed'
    GROUP BY input
)

SELECT
    _new_paths.path,
    nfc_normalize(_new_paths.name) AS name,
    _place_of(left(_files.path, length(_files.path) - length(ending))) || ending AS place,
    _path_digest(left(relative_path, length(relative_path) - length(ending))) || ending AS relative_place,
    digest,
    reading,
    first_doc_id,
    documents,
    if(documents > (SELECT count(*) FROM _documents WHERE source_file = _files.path), coalesce(removed, []), [])
        AS removed
FROM _files
INNER JOIN _new_paths ON _files.path = _new_paths.old_path
LEFT JOIN _removed_parts USING (old_path)
ORDER BY first_doc_id;

UPDATE _documents SET source_file = _new_paths.path FROM _new_paths
WHERE source_file = _new_paths.old_path;

CREATE OR REPLACE TABLE _history AS
WITH _with_paths AS (
    SELECT
        _history.*,
        _history.rowid AS number,
        CASE
            WHEN action IN ('metadata', 'left out') THEN parse_filename(input)
            WHEN _new_paths.path IS NOT NULL THEN _new_paths.path
            WHEN digest IS NULL AND action = 'added' THEN parse_filename(input)
            WHEN action <> 'removed' THEN (SELECT min(_files.path) FROM _files WHERE _files.digest = _history.digest)
        END AS path
    FROM _history
    LEFT JOIN _new_paths ON input = old_path
)

SELECT
    change,
    time,
    action,
    path AS input,
    digest,
    documents,
    if(action <> 'removed' AND path IS NOT NULL, options, NULL) AS options,
    replace(problem, input, path) AS problem,
    versions
FROM _with_paths
ORDER BY number;

UPDATE _records SET name = sha256(name);

ALTER TABLE _records RENAME name TO id_digest;

DROP TABLE _new_paths;

DROP MACRO _place_of;

DROP MACRO _path_parts;

DROP MACRO _path_digest;

CREATE TABLE _former_names (former_digest VARCHAR, name_digest VARCHAR);
