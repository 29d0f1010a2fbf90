-- The stored tokens, with NULL for the columns that this corpus, or its format, lacks.
CREATE OR REPLACE MACRO _written_tokens() AS TABLE
SELECT * FROM _stored('_tokens')
UNION ALL BY NAME
SELECT NULL::VARCHAR AS lemma, NULL::UTINYINT AS _space_before, NULL::VARCHAR AS _as_written WHERE FALSE;
