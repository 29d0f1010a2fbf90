-- The files with $paths have been read. What was wrong with them, or with their members, may tell of the old text.
UPDATE _history SET input = if(input = path, input, NULL), problem = NULL
FROM (SELECT unnest($paths::VARCHAR[]) AS path) AS files
WHERE problem IS NOT NULL AND starts_with(input || '/', path || '/');
