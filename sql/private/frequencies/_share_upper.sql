-- The upper bound on the share of `a` events among those and `b` others. Both are rounded in its favour.
CREATE OR REPLACE MACRO _share_upper(a, b, confidence) AS
theta_upper(ceil(a), ceil(a) + floor(b), confidence);
