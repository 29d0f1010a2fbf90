-- One row per `doc_id` of a subset that has its own idea of a document, with what the real ones in it have in common.
CREATE OR REPLACE VIEW documents AS
WITH _members AS (
    SELECT DISTINCT tokens.doc_id AS _spread_id, _tokens.doc_id FROM tokens INNER JOIN _tokens USING (position)
)

SELECT
    _spread_id AS doc_id,
    CASE
        WHEN count(DISTINCT [COLUMNS(* EXCLUDE (doc_id, _spread_id))]) = 1
            THEN any_value(COLUMNS(* EXCLUDE (doc_id, _spread_id)))
    END AS "\0"  -- noqa: RF05
FROM _members
INNER JOIN _documents USING (doc_id)
GROUP BY _spread_id;
