-- The input of `tokenize` as doc_id and text. If either was named, its other columns follow, but for those whose names
-- a source needs. Without names they do not, as a caller who joins the tokens to their texts would find them twice.
CREATE OR REPLACE MACRO _named_texts(texts, id_column, text_column) AS TABLE
SELECT
    coalesce(*COLUMNS(lambda name: lower(name) IN (lower(coalesce(id_column, 'doc_id')), '_no_value'))) AS doc_id,
    coalesce(*COLUMNS(lambda name: lower(name) IN (lower(coalesce(text_column, 'text')), '_no_value'))) AS text,
    COLUMNS(lambda name: name = '_always' OR (
        coalesce(id_column, text_column) IS NOT NULL AND lower(name) NOT IN (
            lower(coalesce(id_column, 'doc_id')), lower(coalesce(text_column, 'text')),
            'doc_id', 'text', 'sentence_id', 'position', 'word', 'form', 'word_id', 'lower_id', 'id', '_no_value'
        )
    ))
FROM (SELECT *, TRUE AS _always, NULL AS _no_value FROM query_table(texts))
WHERE _applies(
    CASE
        WHEN NOT _has_column(texts, [lower(coalesce(id_column, 'doc_id'))])
            THEN format('The texts have no column {}. Name their ids with id_column.', coalesce(id_column, 'doc_id'))
        WHEN NOT _has_column(texts, [lower(coalesce(text_column, 'text'))])
            THEN format('The texts have no column {}. Name it with text_column.', coalesce(text_column, 'text'))
    END
);
