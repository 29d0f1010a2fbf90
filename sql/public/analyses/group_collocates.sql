-- The ranking of `collocates` in each group, as if that were all the text: `part`, and the columns of `collocates`.
-- `group_column` names a column of `metadata` with a value for each doc_id. Documents without one are left out. Each
-- group keeps its `top_n`, or all for 0.
-- Example: FROM group_collocates('time', 'name', top_n := 3)
CREATE OR REPLACE MACRO group_collocates(
    node, group_column, before := 5, after := 5, source := 'tokens', metadata := 'documents', measure := NULL,
    top_n := 40, confidence := 0.99
) AS TABLE
WITH _node_groups AS (SELECT * FROM _parts_of(metadata, group_column))

SELECT * FROM collocates(node, before, after, source, confidence, '_node_groups', coalesce(top_n, 40), measure);
