-- _nearest, by NumPy's product of matrices.
CREATE OR REPLACE MACRO _nearest(profiles, few) AS TABLE
WITH _neighbour_lists AS MATERIALIZED (
    SELECT list(number) AS numbers, _numpy_nearest(list(profile), numbers, few) AS lists
    FROM query_table(profiles)
    HAVING count(*) > 0
)

SELECT a, unnest(others) AS b FROM (SELECT unnest(numbers) AS a, unnest(lists) AS others FROM _neighbour_lists);
