-- Whether the source is the corpus's own `tokens`, whose counts are stored. The name alone does not say: a CTE or a
-- TEMP view may have it. Only a view or table binds `main.tokens.word`, and only a TEMP one `temp.tokens.word`;
-- otherwise they fall to the outer row, and its type gives them away. typeof is settled before the query is planned.
CREATE OR REPLACE MACRO _is_stored(source) AS
lower(source) = 'tokens' AND typeof((
    SELECT (SELECT row(main.tokens.position, temp.tokens.position) FROM tokens)
    FROM (SELECT { 'position': TRUE } AS tokens) AS main, (SELECT { 'position': TRUE } AS tokens) AS temp
)) = typeof(row(0::BIGINT, TRUE));
