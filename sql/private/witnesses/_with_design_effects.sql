-- Some _tallies with their `dispersion` in the _part_sizes of their part, where all the repeated text is one more
-- witness. Their `design_effect` is that, but at least 1.
CREATE OR REPLACE MACRO _with_design_effects(tallies, sizes) AS TABLE
SELECT
    tally.*,
    _dispersion(
        nullif(tally.freq, 0)::DOUBLE,
        whole.size,
        tally.squares + pow(tally.repeated, 2),
        tally.products + tally.repeated::DOUBLE * whole.repeated,
        whole.size_squares + pow(whole.repeated, 2)
    ) AS dispersion,
    greatest(dispersion, 1) AS design_effect
FROM query_table(tallies) AS tally
LEFT JOIN query_table(sizes) AS whole USING (part_number);
