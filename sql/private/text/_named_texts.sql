-- The input of `tokenize` as doc_id and text, and then its other columns, but for those whose names a source needs.
CREATE OR REPLACE MACRO _named_texts(texts, id_column, text_column) AS TABLE
SELECT
    coalesce(*COLUMNS(lambda name: lower(name) IN (lower(id_column), '_no_value'))) AS doc_id,
    coalesce(*COLUMNS(lambda name: lower(name) IN (lower(text_column), '_no_value'))) AS text,
    COLUMNS(lambda name: lower(name) NOT IN (
        lower(id_column), lower(text_column),
        'doc_id', 'text', 'sentence_id', 'position', 'word', 'form', 'word_id', 'lower_id', 'id', '_no_value'
    ))
FROM (SELECT *, TRUE AS _always, NULL AS _no_value FROM query_table(texts))
WHERE _applies(
    CASE
        WHEN NOT _has_column(texts, [lower(id_column)])
            THEN format('The texts have no column {}. Name their ids with id_column.', id_column)
        WHEN NOT _has_column(texts, [lower(text_column)])
            THEN format('The texts have no column {}. Name it with text_column.', text_column)
    END
);
