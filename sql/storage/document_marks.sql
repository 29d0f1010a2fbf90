-- Digests by which each document of the files with $paths can be known in a later version of its file.
-- Its name serves unless that only counts, and its text unless that is short. Either must be the only one in the file.
CREATE TEMP TABLE _marks AS
WITH _chosen AS (
    SELECT doc_id, name, source_file
    FROM _documents
    WHERE len($paths::VARCHAR[]) > 0 AND source_file IN (SELECT unnest($paths))
),

_texts AS (
    SELECT doc_id, count(*) AS size, sha256(string_agg(word, ' ' ORDER BY position)) AS wording
    FROM _tokens
    SEMI JOIN _chosen USING (doc_id)
    INNER JOIN _words USING (word_id)
    GROUP BY doc_id
)

SELECT
    doc_id,
    source_file,
    list_filter([
        if(count(*) OVER (PARTITION BY source_file, name) = 1 AND name !~ '.*#\d+', sha256(name), NULL),
        if(count(*) OVER (PARTITION BY source_file, wording) = 1 AND size >= 4, wording, NULL),
        sha256(concat(name, wording))
    ], lambda mark: mark IS NOT NULL) AS marks
FROM _chosen
LEFT JOIN _texts USING (doc_id);
