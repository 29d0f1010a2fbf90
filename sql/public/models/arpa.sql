-- A model as the lines of an ARPA file, in order, in the one column `line`.
CREATE OR REPLACE MACRO arpa(model) AS TABLE
WITH _exported AS MATERIALIZED (
    SELECT len(words) AS length, array_to_string(words, ' ') AS spelled, p, backoff
    FROM query_table(model)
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

_lines (section, step, sort_key, line) AS (
    SELECT 0, 0, '', '\data\'
    UNION ALL
    SELECT 0, length, '', 'ngram ' || length || '=' || entries FROM _orders
    UNION ALL
    SELECT length, unnest([0, 1]), '', unnest(['', '\' || length || '-grams:']) FROM _orders
    UNION ALL
    SELECT
        length,
        2,
        spelled,
        concat_ws(
            chr(9),
            printf('%.7f', greatest(log10(p), -99)),
            spelled,
            CASE WHEN backoff <> 1 THEN printf('%.7f', log10(backoff)) END
        )
    FROM _exported
    UNION ALL
    SELECT 99, unnest([0, 1]), '', unnest(['', '\end\'])
)

SELECT line FROM _lines ORDER BY section, step, sort_key;
