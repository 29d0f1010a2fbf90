-- One row per (part_number, word) of some items, with how one side spreads it: docs, witnesses and design_effect, by
-- that side's _tallies, and `all_witnesses` by its _part_sizes. They are NULL where it lacks the word, or text.
CREATE OR REPLACE MACRO _spread(items, tallies, sizes) AS TABLE
SELECT part_number, word, tally.docs, tally.witnesses, tally.design_effect, whole.witnesses AS all_witnesses
FROM (SELECT part_number, word FROM query_table(items))
LEFT JOIN _with_design_effects(tallies, sizes) AS tally USING (part_number, word)
LEFT JOIN query_table(sizes) AS whole USING (part_number);
