-- One row per code and part, from coded `hits` with a first_position and a `code`: code, freq, docs, coded, share,
-- share_lower, share_upper, part. `groups` is as for `frequency`. Each part that has a line has a row for every code.
-- The bounds are exact binomial ones, on counts that are divided by the design effect of lines from one witness sharing
-- their code. Those of two complementary codes mirror each other.
CREATE OR REPLACE MACRO code_shares(hits, source := 'tokens', groups := NULL, confidence := 0.99) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_coded_lines AS MATERIALIZED (
    SELECT token.doc_id, token.position, line.code
    FROM query_table(hits) AS line
    INNER JOIN _source_ids AS token ON line.first_position = token.position
),

-- Only the documents that have a line say anything about the shares.
_coded_ids AS NOT MATERIALIZED (SELECT * FROM _source_ids SEMI JOIN _coded_lines USING (doc_id)),

_coded_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_coded_ids', groups)),

_code_counts AS MATERIALIZED (SELECT * FROM _per_witness('_coded_lines', '_coded_ids', '_coded_witnesses')),

_by_lines AS MATERIALIZED (SELECT * FROM _sized_by('_coded_witnesses', '_code_counts')),

_coded_parts AS MATERIALIZED (SELECT * FROM _part_sizes('_by_lines')),

_code_tallies AS (SELECT * FROM _tallies('_code_counts', '_by_lines')),

_code_cells AS MATERIALIZED (
    SELECT
        code,
        part,
        part_number,
        coalesce(tally.freq, 0) AS found,
        coalesce(tally.docs, 0) AS found_in,
        whole.size AS n,
        -- A share's variance has the factor 1 - share.
        CASE WHEN found IN (0, n) THEN 1 ELSE greatest(dispersion / (1 - found / n), 1) END AS effect,
        -- Rounding keeps noise in the last bits from moving a floor or a ceiling.
        round(found / effect, 7) AS a,
        round((n - found) / effect, 7) AS b
    FROM (SELECT DISTINCT code FROM _coded_lines)
    CROSS JOIN _coded_parts AS whole
    LEFT JOIN _with_design_effects('_code_tallies', '_coded_parts') AS tally USING (code, part_number)
)

SELECT
    code,
    found AS freq,
    found_in AS docs,
    n AS coded,
    found / n AS share,
    theta_lower(floor(a), floor(a) + ceil(b), confidence) AS share_lower,
    theta_upper(ceil(a), ceil(a) + floor(b), confidence) AS share_upper,
    part
FROM _code_cells
ORDER BY sum(found) OVER (PARTITION BY code) DESC, code, part_number;
