-- The measure that breaks a measure's ties: the conservative one for a robust one, and otherwise itself.
CREATE OR REPLACE MACRO _conservative_twin(measure) AS
replace(replace(measure, 'robust_', 'conservative_'), 'range_', 'conservative_');
