-- The stored pairs with the columns of _with_mi, at 0.99.
CREATE OR REPLACE MACRO _default_scores() AS TABLE
SELECT * FROM _pairs;
