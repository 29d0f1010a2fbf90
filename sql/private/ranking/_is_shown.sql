-- For the QUALIFY of a ranking's best rows. One that a robust measure orders, and that has a limit, ends where its
-- evidence does. If it has none at all, its rows stay, and say so.
CREATE OR REPLACE MACRO _is_shown(has_evidence, measure, top_n) AS
coalesce(has_evidence, FALSE) OR NOT _is_robust(measure) OR row_limit(top_n, 0) IS NULL
OR NOT bool_or(coalesce(has_evidence, FALSE)) OVER ();
