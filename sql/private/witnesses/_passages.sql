-- The passages of some _document_extents: doc_id, `passage` from 1, starts, ends, size, repeated.
-- A document is cut into even stretches of about `length` positions, and a sentence goes where its last token does.
-- It has the `fewest` stretches at least.
-- Only a "sentence" of over 10,000 positions and over two passages is cut, as in a text that is one line.
CREATE OR REPLACE MACRO _passages(ids, extents, length := 2000, fewest := 1) AS TABLE
WITH _scales AS MATERIALIZED (
    SELECT
        doc_id,
        starts AS origin,
        ends - starts + 1 AS width,
        CASE
            WHEN length >= 1 THEN greatest(round(width / length), fewest)::BIGINT
            ELSE error(concat('A passage cannot be ', length, ' tokens long. Give a size from 1 up.'))
        END AS stretches
    FROM query_table(extents)
),

_tokens_to_cut AS NOT MATERIALIZED (
    SELECT
        token.doc_id, token.sentence_id, token.position, token.is_repeated,
        1 + (token.position - origin) * stretches // width AS stretch
    FROM query_table(ids) AS token
    INNER JOIN _scales ON token.doc_id IS NOT DISTINCT FROM _scales.doc_id
),

_sentence_pieces AS MATERIALIZED (
    SELECT
        doc_id, sentence_id, stretch, min(position) AS starts, max(position) AS ends, count(*) AS size,
        count(*) FILTER (WHERE is_repeated) AS repeated
    FROM _tokens_to_cut
    GROUP BY doc_id, sentence_id, stretch
),

_straddling AS (
    SELECT doc_id, sentence_id, max(stretch) AS last_stretch
    FROM _sentence_pieces
    GROUP BY doc_id, sentence_id
    HAVING count(*) > 1 AND (max(stretch) - min(stretch) - 1) * length <= greatest(10000, 2 * length)
)

SELECT
    piece.doc_id,
    coalesce(last_stretch, stretch)::INTEGER AS passage,
    -- Passages never overlap, even in a source whose positions start again. Nor do they take in the gap before them,
    -- which for each of many speakers is most of the text.
    greatest(lag(max(piece.ends)) OVER (PARTITION BY piece.doc_id ORDER BY passage) + 1, min(piece.starts)) AS starts,
    max(piece.ends) AS ends,
    sum(size)::BIGINT AS size,
    sum(repeated)::BIGINT AS repeated
FROM _sentence_pieces AS piece
LEFT JOIN _straddling
    ON
        piece.doc_id IS NOT DISTINCT FROM _straddling.doc_id
        AND piece.sentence_id IS NOT DISTINCT FROM _straddling.sentence_id
GROUP BY piece.doc_id, passage;
