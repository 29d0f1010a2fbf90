-- The rows of `codes`, from coded lines (doc_id, code) and the (doc_id, part) rows of `parts`. Each part that has a
-- line has a row for every code. The bounds are exact binomial ones, on counts that are divided by the design effect of
-- lines from one document sharing their code. A share's variance has the factor 1 - share.
CREATE OR REPLACE MACRO _code_shares(coded, parts, confidence) AS TABLE
WITH _coded_lines AS MATERIALIZED (
    SELECT doc_id, line.code, given.part, dense_rank() OVER (ORDER BY alphabetical(part), part) AS part_number
    FROM query_table(coded) AS line
    LEFT JOIN query_table(parts) AS given USING (doc_id)
),

_coded_documents AS (
    SELECT
        part_number,
        any_value(part) AS part,
        kinds.code,
        count(*) AS size,
        count_if(line.code = kinds.code) AS k
    FROM _coded_lines AS line
    CROSS JOIN (SELECT DISTINCT code FROM _coded_lines) AS kinds
    GROUP BY part_number, doc_id, kinds.code
),

_code_cells AS MATERIALIZED (
    SELECT
        part_number,
        any_value(part) AS part,
        code,
        sum(k)::BIGINT AS freq,
        count_if(k > 0)::BIGINT AS docs,
        sum(size)::BIGINT AS n,
        1 - freq / n AS rest,
        CASE
            WHEN freq IN (0, n) THEN 1
            ELSE _design_effect(freq, n, sum(k * k) / rest, sum(k * size) / rest, sum(size * size) / rest)
        END AS effect
    FROM _coded_documents
    GROUP BY part_number, code
),

-- Rounding keeps noise in the last bits from moving a floor or a ceiling.
_deflated_cells AS MATERIALIZED (
    SELECT *, round(freq / effect, 7) AS events, round(n / effect, 7) AS trials FROM _code_cells
)

SELECT
    code,
    freq,
    docs,
    n AS coded,
    freq / n AS share,
    theta_lower(floor(events), ceil(trials), confidence) AS share_lower,
    theta_upper(least(ceil(events), floor(trials)), floor(trials), confidence) AS share_upper,
    part
FROM _deflated_cells
ORDER BY sum(freq) OVER (PARTITION BY code) DESC, code, part_number;
