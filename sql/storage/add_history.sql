-- Records one change, whose rows are a JSON list.
INSERT INTO _history BY NAME
SELECT
    (SELECT coalesce(max(earlier.change), 0) + 1 FROM _history AS earlier) AS change,
    $time::TIMESTAMP AS time,
    $versions::VARCHAR AS versions,
    unnest(
        from_json(
            $rows,
            '[{"action": "VARCHAR", "input": "VARCHAR", "digest": "VARCHAR", "documents": "BIGINT",'
            || '"options": "VARCHAR", "problem": "VARCHAR"}]'
        ),
        recursive := TRUE
    ) AS fields;
