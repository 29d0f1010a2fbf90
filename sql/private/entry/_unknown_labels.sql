-- No row, or an error if neither a source nor the corpus has a value that matches a pattern, in the column `pos` or
-- `deprel`.
CREATE OR REPLACE MACRO _unknown_labels(source, column_name, patterns) AS TABLE
WITH _own_labels AS (
    SELECT DISTINCT COLUMNS(lambda name: name = column_name)::VARCHAR AS label FROM _ids(source)
),

_all_labels AS (
    SELECT label FROM _own_labels
    UNION
    SELECT COLUMNS(lambda name: name = column_name) AS label FROM _stored('word_ids')
),

_unmatched AS (
    SELECT min(pattern) AS pattern
    FROM unnest(patterns::VARCHAR[]) AS wanted (pattern)
    ANTI JOIN _all_labels ON label GLOB pattern
)

SELECT TRUE AS refused
FROM _unmatched, (SELECT count(label) AS labels FROM _own_labels)
WHERE NOT _applies(
    CASE
        WHEN labels = 0 AND column_name = 'pos'
            THEN 'This text has no part-of-speech tags. Ingest a tagged or CoNLL-U version.'
        WHEN labels = 0 THEN 'This text has no dependencies. Run `duckdb-colloc annotate DB MODEL`.'
        ELSE 'No token has the ' || column_name || ' ' || pattern || '. Tags and relations are case-sensitive: '
            || 'see the saved query `tags`.'
    END
);
