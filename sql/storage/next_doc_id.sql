-- The first id that no document has, and that no file still in the corpus had.
SELECT greatest(
    1,
    (SELECT max(doc_id) + 1 FROM _documents),
    (SELECT max(first_doc_id + documents) FROM _files)
) AS doc_id;
