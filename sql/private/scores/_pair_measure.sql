-- The measure that pairs and phrases are ranked by.
CREATE OR REPLACE MACRO _pair_measure(measure) AS
coalesce(measure::VARCHAR, 'conservative_mi');
