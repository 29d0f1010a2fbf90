-- The files with $paths whose text in _marks is like that of a removed file, and whether it is the same.
SELECT path, bool_or(kind = 'text') AS is_same
FROM _marks
WHERE is_telling AND path IN (SELECT unnest($paths::VARCHAR[])) AND mark IN (SELECT unnest(marks) FROM _removed_files)
GROUP BY path;
