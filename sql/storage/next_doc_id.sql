-- The first id that no document has, and that no record, nor any file still in the corpus, had.
SELECT greatest(
    1,
    (SELECT max(doc_id) + 1 FROM _documents),
    (SELECT max(doc_id) + 1 FROM _records),
    (SELECT max(first_doc_id + documents) FROM _files)
) AS doc_id;
