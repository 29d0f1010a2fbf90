-- A file of records that has none left is known by its digests alone, as its name may be that of a person.
CREATE TEMP TABLE _superseded AS
SELECT path FROM _files ANTI JOIN _documents ON _files.path = source_file WHERE _files.name <> '';

UPDATE _history SET input = NULL, problem = NULL
WHERE action <> 'metadata' AND EXISTS (SELECT 1 FROM _superseded WHERE starts_with(input || '/', path || '/'));

UPDATE _files SET path = place, name = '' WHERE path IN (SELECT _superseded.path FROM _superseded);

DROP TABLE _superseded;
