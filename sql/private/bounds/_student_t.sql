-- The t within which Student's distribution has this share of its mass, by way of the symmetric beta distribution.
CREATE OR REPLACE MACRO _student_t(freedom, confidence) AS
list_transform(
    [_solve_lower(freedom / 2, freedom - 1, confidence)], lambda x: sqrt(freedom / (x * (1 - x))) * (0.5 - x)
)[1];
