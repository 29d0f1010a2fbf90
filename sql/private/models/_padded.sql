-- A source whose sentences begin with <s> and end with </s>. A gap in the positions ends a sentence too.
-- A word that is itself spelled <s>, </s> or <unk> gets a backslash in front.
CREATE OR REPLACE MACRO _padded(source) AS TABLE
WITH _in_runs AS (
    SELECT
        doc_id,
        position,
        regexp_replace(word, '^\\*<(s|/s|unk)>$', '\\\0') AS word,
        {
            'sentence': sentence_id,
            'gaps': position - row_number() OVER (PARTITION BY doc_id, sentence_id ORDER BY position)
        } AS run
    FROM _source(source)
)

SELECT doc_id, run AS sentence_id, position, word FROM _in_runs
UNION ALL
SELECT
    doc_id,
    run AS sentence_id,
    unnest([min(_in_runs.position) - 1, max(_in_runs.position) + 1]) AS position,
    unnest(['<s>', '</s>']) AS word
FROM _in_runs
GROUP BY doc_id, run;
