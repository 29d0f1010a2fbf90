-- One row per part of some _witnesses: part_number, part, its `size`, how much of that is `repeated`, the number of
-- `witnesses` that have other text, and the sum of their `size_squares`.
CREATE OR REPLACE MACRO _part_sizes(witnesses) AS TABLE
SELECT
    part_number,
    any_value(part) AS part,
    sum(witness.size)::BIGINT AS size,
    sum(witness.repeated)::BIGINT AS repeated,
    greatest(count_if(witness.size > witness.repeated), 1)::BIGINT AS witnesses,
    sum(pow(witness.size - witness.repeated, 2)) AS size_squares
FROM query_table(witnesses) AS witness
GROUP BY part_number;
