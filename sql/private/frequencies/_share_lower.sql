-- The lower bound on the share of `a` events among those and `b` others. Both are rounded against it.
CREATE OR REPLACE MACRO _share_lower(a, b, confidence) AS
theta_lower(floor(a), floor(a) + ceil(b), confidence);
