-- Whether a source is the corpus's own view `tokens` or `lower_ids`, as `view_name` says. Their counts are stored.
CREATE OR REPLACE MACRO _is_whole(source, view_name) AS
typeof((
    WITH _is_tokens AS (
        -- The name alone does not say, as a CTE or a TEMP view may have it. Only a view or table binds `main.tokens`,
        -- and only a TEMP one `temp.tokens`; otherwise they fall to the outer row, whose type gives them away.
        SELECT (SELECT row(main.tokens.position, temp.tokens.position) FROM tokens)
        FROM (SELECT { 'position': TRUE } AS tokens) AS main, (SELECT { 'position': TRUE } AS tokens) AS temp
    ),

    _is_lower_ids AS (
        SELECT (SELECT row(main.lower_ids.position, temp.lower_ids.position) FROM lower_ids)
        FROM (SELECT { 'position': TRUE } AS lower_ids) AS main, (SELECT { 'position': TRUE } AS lower_ids) AS temp
    ),

    _is_other AS (SELECT FALSE)

    SELECT * FROM query_table('_is_' || if(_may_be_whole(source, view_name), view_name, 'other'))
)) = typeof(row(0::BIGINT, TRUE));
