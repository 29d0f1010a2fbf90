-- Whether the last ingest that annotated its text found entities too.
SELECT arg_max(json_exists(options, 'entities'), change) AS had_entities
FROM _history
WHERE json_exists(options, 'annotate');
