-- Fresh scores are about to be stored, so the views of variants/stale/ must no longer hide their tables.
DROP VIEW IF EXISTS temp.main._pairs;

DROP VIEW IF EXISTS temp.main._relation_counts;
