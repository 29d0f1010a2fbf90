-- The options of the last change that annotated text.
SELECT coalesce(arg_max(options, change), '{}') AS options FROM _history WHERE json_exists(options, 'annotate');
