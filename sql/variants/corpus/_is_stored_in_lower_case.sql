-- Whether the source is the corpus's own `lower_ids`. See _is_stored.
CREATE OR REPLACE MACRO _is_stored_in_lower_case(source) AS
lower(source) = 'lower_ids' AND typeof((
    SELECT (SELECT row(main.lower_ids.position, temp.lower_ids.position) FROM lower_ids)
    FROM (SELECT { 'position': TRUE } AS lower_ids) AS main, (SELECT { 'position': TRUE } AS lower_ids) AS temp
)) = typeof(row(0::BIGINT, TRUE));
