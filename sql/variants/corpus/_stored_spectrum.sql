-- How many pairs were seen r times, including any that were dropped from imported counts.
CREATE OR REPLACE MACRO _stored_spectrum() AS TABLE
SELECT r, n_r FROM _pair_spectrum;
