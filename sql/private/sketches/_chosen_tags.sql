-- One row with the pattern of `tags` that a sketch keeps to: the one that is given, or else the commonest _tag_classes.
CREATE OR REPLACE MACRO _chosen_tags(uses, given) AS TABLE
SELECT coalesce(given::VARCHAR, (
    SELECT usual.pos FROM _tag_classes(uses) AS usual LIMIT 1  -- noqa: AM09
), '*') AS tags;
