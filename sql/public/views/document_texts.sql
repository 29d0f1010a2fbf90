-- One row per document: doc_id, and its `text` as written, in NFC. A run of white space is one space, and an empty line
-- parts the paragraphs. For text that came as bare tokens, the spacing is a guess.
CREATE OR REPLACE VIEW document_texts AS
WITH _texts AS (
    SELECT doc_id, _as_text(list({ 'position': position, 'space': _space_before, 'shown': coalesce(_as_written, word) })) AS text
    FROM _tokens
    INNER JOIN _words USING (word_id)
    GROUP BY doc_id
)

SELECT doc_id, coalesce(_texts.text, '') AS text FROM _documents LEFT JOIN _texts USING (doc_id);
