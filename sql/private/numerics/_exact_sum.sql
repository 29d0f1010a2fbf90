-- A sum in fixed point, to 18 decimal places. Unlike a sum of doubles, it is the same in whatever order threads add.
CREATE OR REPLACE MACRO _exact_sum(x) AS
sum((x * pow(2, 60))::HUGEINT)::DOUBLE / pow(2, 60);
