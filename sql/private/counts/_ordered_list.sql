-- The aggregate list(x ORDER BY place), which is several times as slow where the groups are many and small.
CREATE OR REPLACE MACRO _ordered_list(x, place) AS
list_select(list(x), list_grade_up(list(place)));
