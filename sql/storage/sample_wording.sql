-- The words of the files with $paths, each under its file's number from 0. A long file gives evenly spread stretches.
WITH _sampled AS (
    SELECT
        doc_id,
        files.number,
        1 + (sum(last_position - first_position + 1) OVER (PARTITION BY files.number))::BIGINT // 2000 AS step
    FROM (SELECT doc_id, source_file FROM _documents) AS document
    INNER JOIN _extents USING (doc_id)
    INNER JOIN (SELECT unnest($paths) AS path, unnest(range(len($paths))) AS number) AS files ON source_file = path
)

SELECT number, word
FROM _tokens
INNER JOIN _sampled USING (doc_id)
INNER JOIN _words USING (word_id)
WHERE (position // 64) % step = 0
ORDER BY number, position;
