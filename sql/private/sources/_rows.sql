-- The rows of any source in one shape: its own columns, `_word` or `_id`, and `_kind`, which says how to read them:
-- as a 'word', an 'id' of the corpus's vocabulary, or such an id in 'lower' case. `_kind` is a constant, so the
-- optimiser drops the branches that a filter on it rules out. That binds far faster than asking _has_column.
CREATE OR REPLACE MACRO _rows(source) AS TABLE
WITH _nothing_stored AS (
    SELECT NULL AS position WHERE FALSE
),

_shaped AS (
    -- A name means the column if there is one, and otherwise the alias before it, whose type gives it away.
    SELECT
        *,
        NULL::BIT AS lower_id,
        lower_id AS word_id,
        NULL::BIT AS word,
        _corpus_stamp() AS _vocabulary,
        try_cast(word_id AS INTEGER) AS _id,
        word::VARCHAR AS _word,
        CASE
            WHEN _is_redirected THEN 'id'
            WHEN typeof(word) <> 'BIT' THEN 'word'
            WHEN typeof(word_id) = 'BIT' THEN 'wordless'
            WHEN _vocabulary <> _corpus_stamp() THEN 'foreign'
            WHEN typeof(lower_id) = 'BIT' THEN 'id'
            ELSE 'lower'
        END AS _kind
    FROM (
        SELECT *, FALSE AS _is_redirected FROM query_table(source)
        UNION ALL BY NAME
        SELECT *, TRUE AS _is_redirected FROM query_table(coalesce(_stored_as(source), '_nothing_stored'))
    )
    WHERE _is_redirected = _is_stored(source)
)

SELECT * EXCLUDE (word)
FROM _shaped
-- Not in the column itself, as no filter is pushed past a column that can raise an error.
WHERE
    CASE _kind
        WHEN 'wordless'
            THEN error('The source has no column named word. It needs doc_id, sentence_id, position and word.')
        WHEN 'foreign'
            THEN error('These ids are from another corpus, or from before this one changed. Use its `tokens`.')
        ELSE TRUE
    END;
