-- Lists the documents of _replaced_files for removal, and keeps their metadata.
CREATE TEMP TABLE _earlier AS
SELECT
    _old_row AS document,
    file.path,
    file.inherits,
    count(*) OVER (PARTITION BY file.path) = 1 AS is_alone
FROM (SELECT source_file, _documents AS _old_row FROM _documents) AS old_version
INNER JOIN _replaced_files AS file ON old_version.source_file = file.path;

CREATE TEMP TABLE _removed AS
SELECT document.doc_id FROM _earlier;
