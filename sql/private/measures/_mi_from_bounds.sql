-- Johnson (1999), eq. 8 and 9: a lower bound on a conditional probability over an upper bound on the plain one.
CREATE OR REPLACE MACRO _mi_from_bounds(conditional_lower, plain_upper) AS
log2(conditional_lower / plain_upper);
