-- One row per word of a source or of a (word, freq) list: word, freq, docs.
CREATE OR REPLACE MACRO _frequencies(relation) AS TABLE
WITH _either_kind AS (
    SELECT * FROM query_table(relation)
    UNION ALL BY NAME
    SELECT NULL::BIGINT AS doc_id, NULL::BIGINT AS position, NULL::BIGINT AS freq, NULL::BIGINT AS docs WHERE FALSE
)

SELECT
    word::VARCHAR AS word,
    sum(CASE WHEN position IS NULL THEN _whole_count(entry.freq) ELSE 1 END)::BIGINT AS freq,
    coalesce(nullif(count(DISTINCT doc_id), 0), max(entry.docs::BIGINT)) AS docs
FROM _either_kind AS entry
WHERE word IS NOT NULL AND NOT _is_stored(relation)
GROUP BY ALL
UNION ALL
SELECT word, freq, docs FROM _stored_words() WHERE _is_stored(relation);
