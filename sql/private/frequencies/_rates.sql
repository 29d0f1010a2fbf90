-- The rows of `frequency`, from the _tallies of some (word, standing) in the parts of some _witnesses.
CREATE OR REPLACE MACRO _rates(items, tallies, witnesses, confidence) AS TABLE
WITH _rated_parts AS MATERIALIZED (SELECT * FROM _part_sizes(witnesses)),

_cells AS MATERIALIZED (
    SELECT
        word,
        standing,
        part,
        part_number,
        whole.size AS n,
        coalesce(tally.freq, 0) AS found,
        coalesce(tally.docs, 0) AS found_in,
        -- Rounding keeps noise in the last bits from moving a floor or a ceiling.
        round(found / coalesce(design_effect, 1), 7) AS events,
        round(n / coalesce(design_effect, 1), 7) AS trials,
        [floor(events), ceil(trials), least(ceil(events), floor(trials)), floor(trials)]::BIGINT[] AS deflated
    FROM (SELECT word, standing FROM query_table(items))
    CROSS JOIN _rated_parts AS whole
    LEFT JOIN _with_design_effects(tallies, '_rated_parts') AS tally USING (word, part_number)
),

_rate_bounds AS MATERIALIZED (
    SELECT
        deflated,
        theta_lower(least(deflated[1], deflated[2]), deflated[2], confidence) AS lower_rate,
        theta_upper(deflated[3], deflated[4], confidence) AS upper_rate
    FROM (SELECT DISTINCT deflated FROM _cells)
)

SELECT
    word AS item,
    found AS freq,
    found_in AS docs,
    n AS tokens,
    1e6 * found / n AS per_million,
    1e6 * lower_rate AS per_million_lower,
    1e6 * upper_rate AS per_million_upper,
    part
FROM _cells
INNER JOIN _rate_bounds USING (deflated)
ORDER BY standing, part_number;
