-- One row per n-gram of any length up to `longest`, for a source that _histories takes: words, freq, docs.
CREATE OR REPLACE MACRO _counts_up_to(source, longest) AS TABLE
WITH _endings AS (
    SELECT doc_id, words, unnest(range(1, len(words) + 1)) AS kept
    FROM _histories(source, longest)
)

SELECT list_slice(_endings.words, -kept, -1) AS words, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _endings
GROUP BY ALL;
