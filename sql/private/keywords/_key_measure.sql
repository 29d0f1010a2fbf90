-- The measure that keywords and terms are ranked by. Without documents all tie on the default, and so fall to its
-- conservative twin.
CREATE OR REPLACE MACRO _key_measure(measure) AS
coalesce(measure::VARCHAR, 'robust_log_ratio');
