-- Whether a relation has a column of one of these names. It is settled before the query is planned.
CREATE OR REPLACE MACRO _has_column(relation, wanted) AS
contains(typeof((
    SELECT struct_pack(*COLUMNS(lambda column_name: list_contains(wanted || ['_always'], lower(column_name))))
    FROM (SELECT *, TRUE AS _always FROM query_table(relation))
)), ',');
