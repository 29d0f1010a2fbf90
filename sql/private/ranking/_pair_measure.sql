-- The measure that pairs and phrases are ranked by. Counts that came without documents all tie on the default, and so
-- fall to its conservative twin.
CREATE OR REPLACE MACRO _pair_measure(measure) AS
coalesce(measure::VARCHAR, 'robust_mi');
