-- The rows of a lexicon or a list. A `word` that some (word, freq) counts have only in another spelling, as with we’ll
-- and we'll, gets theirs.
CREATE OR REPLACE MACRO _as_spelled_in(entries, counts, applies) AS TABLE
WITH _in_doubt AS MATERIALIZED (
    SELECT respell(word) AS plain
    FROM (
        SELECT word FROM query_table(entries)
        UNION ALL
        SELECT word FROM query_table(counts)
    )
    WHERE applies AND plain <> word
),

_own_spellings AS (
    SELECT respell(word) AS plain, list(word ORDER BY freq DESC, word) AS spellings
    FROM query_table(counts)
    WHERE applies AND freq > 0 AND plain IN (SELECT _in_doubt.plain FROM _in_doubt)
    GROUP BY plain
)

SELECT entry.* REPLACE (if(NOT list_contains(spellings, word), spellings[1], word) AS word)
FROM query_table(entries) AS entry
LEFT JOIN _own_spellings ON CASE WHEN applies THEN respell(entry.word) END = _own_spellings.plain;
