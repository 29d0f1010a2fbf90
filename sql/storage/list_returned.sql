-- Lists for removal the documents in _marks that were removed from an earlier version of their file.
CREATE TEMP TABLE _removed AS
SELECT DISTINCT doc_id
FROM (SELECT doc_id, source_file AS path, unnest(marks) AS mark FROM _marks) AS found
SEMI JOIN (SELECT path, unnest(removed) AS mark FROM _files) AS unwanted USING (path, mark);

DROP TABLE _marks;
