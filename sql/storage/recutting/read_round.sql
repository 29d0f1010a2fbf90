-- The text of one $round of _pieces, which lies between two positions. Where the file marked sentences, or the corpus
-- kept no paragraphs, each sentence is a row and `opens` is true.
WITH _joined AS (
    SELECT
        _pieces.doc_id,
        language,
        is_as_written,
        has_sentences,
        min(position) AS start,
        string_agg(_space(_space_before) || _written_form(word, _as_written), '' ORDER BY position) AS text
    FROM _tokens
    INNER JOIN _pieces ON _tokens.doc_id = _pieces.doc_id AND position BETWEEN piece_start AND piece_end
    INNER JOIN _words USING (word_id)
    WHERE round = $round AND position BETWEEN $first AND $last
    GROUP BY _pieces.doc_id, language, is_as_written, has_sentences, if(has_sentences, sentence_id, 0)
)

SELECT
    doc_id,
    if(language = '', 'und', language) AS language,
    has_sentences AND start IN (
        SELECT edge.first_position FROM _sentence_extents AS edge WHERE edge.first_position BETWEEN $first AND $last
    ) AS opens,
    if(is_as_written, text, ' ' || _as_prose(text)) AS text
FROM _joined
ORDER BY doc_id, start;
