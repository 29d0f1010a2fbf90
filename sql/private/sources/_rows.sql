-- The rows of any source in one shape: its own columns, `_word`, `_id`, and `_kind`, which says whether it has a
-- 'word', an 'id' of this corpus's vocabulary, or a 'foreign' id. `_kind` is a constant, so the optimiser drops the
-- branches that a filter on it rules out.
CREATE OR REPLACE MACRO _rows(source) AS TABLE
WITH _nothing_stored AS (
    SELECT NULL AS position WHERE FALSE
),

_shaped AS (
    -- A name means the column if there is one, and otherwise the alias before it, whose type gives it away.
    SELECT
        *,
        NULL::INTEGER AS lower_id,
        lower_id AS word_id,
        NULL::BIT AS word,
        'none' AS _vocabulary,
        try_cast(word_id AS INTEGER) AS _id,
        word::VARCHAR AS _word,
        CASE
            WHEN _is_redirected THEN 'id'
            WHEN typeof(word) <> 'BIT' THEN 'word'
            WHEN _vocabulary <> _corpus_stamp() THEN 'foreign'
            ELSE 'id'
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
WHERE
    CASE
        WHEN _has_column(source, ['word', 'word_id', 'lower_id']) THEN TRUE
        ELSE error('The source has no column named word. It needs doc_id, sentence_id, position and word.')
    END;
