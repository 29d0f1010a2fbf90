-- How the corpus was made, in one row per input of each ingest and removal: change, time, action, input, digest,
-- documents, options, problem, versions. `change` numbers the calls, and is 0 for what an earlier release
-- ingested. `time` is in UTC, `digest` is the file's SHA-256, and `options` and `versions` are JSON.
-- Example: FROM history
CREATE OR REPLACE VIEW history AS
SELECT * FROM _history;
