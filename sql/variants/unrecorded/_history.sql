-- All that is known is which files are there, and how they were read. They count as change 0.
CREATE OR REPLACE VIEW _history AS
SELECT
    0::BIGINT AS change,
    NULL::TIMESTAMP AS time,
    'added' AS action,
    path AS input,
    digest,
    documents,
    reading AS options,
    NULL::VARCHAR[] AS names,
    NULL::VARCHAR AS problem,
    NULL::VARCHAR AS versions
FROM _files;
