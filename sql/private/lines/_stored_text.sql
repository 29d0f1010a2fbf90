-- The corpus's own tokens in some excerpts, which have a distinct `place`, first_position, and the positions where they
-- `start` and `end`: place, doc_id, position, word, lemma, `space`, `written` and `ref`.
CREATE OR REPLACE MACRO _stored_text(excerpts) AS TABLE
WITH _wanted_places AS MATERIALIZED (
    SELECT place, first_position, unnest(range(starts, ends + 1)) AS position FROM query_table(excerpts)
),

_unspelled_text AS MATERIALIZED (
    SELECT place, _wanted_places.first_position, doc_id, position, word_id, lemma, _space_before, _as_written
    FROM _written_tokens()
    INNER JOIN _wanted_places USING (position)
)

SELECT
    place,
    token.doc_id,
    token.position,
    entry.word,
    token.lemma,
    token._space_before AS space,
    _written_form(entry.word, token._as_written) AS written,
    CASE
        WHEN token.position = token.first_position
            THEN document.name || ':' || (token.position - extent.first_position + 1)
    END AS ref
FROM _unspelled_text AS token
INNER JOIN _stored('_words') AS entry ON token.word_id = entry.word_id
INNER JOIN _stored('_extents') AS extent ON token.doc_id = extent.doc_id
INNER JOIN (SELECT doc_id, name FROM _stored('_documents')) AS document ON token.doc_id = document.doc_id;
