-- Some _tallies with their `dispersion` in the _part_sizes of their part, where all the repeated text is one more
-- witness. Their `design_effect` is that, but at least their `copies`: how many times each sighting outside repeated
-- text has been counted. Whole copies have the original's rates, and so add next to no dispersion.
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
    greatest(tally.freq / greatest(tally.freq - tally.repeated, 1), 1) AS copies,
    greatest(dispersion, copies) AS design_effect
FROM query_table(tallies) AS tally
LEFT JOIN query_table(sizes) AS whole USING (part_number);
