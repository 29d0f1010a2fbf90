-- The input of `tokenize` as doc_id and text. If either was named, its other columns follow, but for those whose names
-- a source needs. Without names they do not, as a caller who joins the tokens to their texts would find them twice.
CREATE OR REPLACE MACRO _named_texts(texts, id_column, text_column) AS TABLE
SELECT
    COLUMNS(lambda name: lower(name) = lower(coalesce(id_column, 'doc_id'))) AS doc_id,
    COLUMNS(lambda name: lower(name) = lower(coalesce(text_column, 'text'))) AS text,
    COLUMNS(lambda name: name = '_always' OR (
        coalesce(id_column, text_column) IS NOT NULL AND lower(name) NOT IN (
            lower(coalesce(id_column, 'doc_id')), lower(coalesce(text_column, 'text')),
            'doc_id', 'text', 'sentence_id', 'position', 'word', 'form', 'word_id', 'lower_id', 'id'
        )
    ))
FROM (SELECT *, TRUE AS _always FROM query_table(texts));
