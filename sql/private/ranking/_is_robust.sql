-- Whether a measure counts witnesses.
CREATE OR REPLACE MACRO _is_robust(measure) AS
measure SIMILAR TO '(robust|range)_.*';
