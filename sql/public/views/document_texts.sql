-- One row per document: doc_id, and its `text` as written, in NFC. A run of white space is one space, and an empty line
-- parts the paragraphs. For text that came as bare tokens, the spacing is a guess.
-- Example: FROM document_texts WHERE doc_id = 1
CREATE OR REPLACE VIEW document_texts AS
WITH _joined AS (
    SELECT
        doc_id,
        _trimmed(string_agg(_space(_space_before) || _written_form(word, _as_written), '' ORDER BY position)) AS text,
        count(_space_before) < count(*) AS is_bare
    FROM _written_tokens()
    INNER JOIN _words USING (word_id)
    GROUP BY doc_id
)

SELECT doc_id, coalesce(if(is_bare, _as_prose(_joined.text), _joined.text), '') AS text
FROM (SELECT doc_id FROM _documents)
LEFT JOIN _joined USING (doc_id);
