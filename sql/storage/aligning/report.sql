-- One row per document that has text: how many of its sentences have a partner, and why none has.
SELECT
    doc_id,
    name,
    nullif(language, '') AS language,
    sentences,
    sentences - coalesce(paired, 0) AS unaligned,
    CASE WHEN paired IS NULL THEN coalesce(problem, 'no partner') END AS problem
FROM (SELECT doc_id, name FROM _documents) AS document
INNER JOIN _languages USING (doc_id)
INNER JOIN (SELECT doc_id, count(*) AS sentences FROM _sentence_extents GROUP BY doc_id) AS whole USING (doc_id)
LEFT JOIN (SELECT doc_id, count(DISTINCT sentence_id) AS paired FROM alignments GROUP BY doc_id) AS found USING (doc_id)
LEFT JOIN _aligned USING (doc_id)
ORDER BY doc_id;
