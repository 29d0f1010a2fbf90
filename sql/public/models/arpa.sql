-- A model as the lines of an ARPA file, in order, in the one column `line`.
-- A `unit` other than word, such as lower, is noted in a comment, by which `score` reads new text in that unit.
-- Example: WITH model AS (FROM katz_model(2)) FROM arpa('model')
CREATE OR REPLACE MACRO arpa(model, unit := 'word') AS TABLE
WITH _exported AS MATERIALIZED (
    SELECT
        len(words)::UTINYINT AS length,
        array_to_string(words, ' ') AS spelled,
        greatest(log10(entry.p), -99)::DECIMAL(9, 7) AS p,
        CASE WHEN entry.backoff <> 1 THEN greatest(log10(entry.backoff), -99)::DECIMAL(9, 7) END AS backoff
    FROM query_table(model) AS entry
    WHERE _applies(
        CASE
            WHEN len(words) = 1 AND regexp_matches(words[1], '\s|^$')
                THEN 'ARPA files cannot hold the word "' || words[1] || '". Replace its spaces in the source.'
        END
    )
),

_orders AS (
    SELECT length, count(*) AS entries FROM _exported GROUP BY length
),

_lines (section, step, spelled, p, backoff) AS (
    SELECT 0, 0, '# duckdb_colloc unit: ' || trim(regexp_replace(unit, '\s+', ' ', 'g')), NULL, NULL
    WHERE unit <> 'word'
    UNION ALL
    SELECT 0, 1, '\data\', NULL, NULL
    UNION ALL
    SELECT 0, 1 + length, 'ngram ' || length || '=' || entries, NULL, NULL FROM _orders
    UNION ALL
    SELECT length, unnest([0, 1]), unnest(['', '\' || length || '-grams:']), NULL, NULL FROM _orders
    UNION ALL
    SELECT length, 2, spelled, p, backoff FROM _exported
    UNION ALL
    SELECT 99, unnest([0, 1]), unnest(['', '\end\']), NULL, NULL
)

SELECT concat_ws(chr(9), p, spelled, nullif(backoff, 0)) AS line
FROM (SELECT * FROM _lines ORDER BY section::UTINYINT, step::UTINYINT, spelled);
