-- A source whose documents are passages: runs of whole sentences of one document, about `size` positions long.
-- It keeps every column, and numbers the passages in `doc_id`. Only a "sentence" of over 10,000 tokens and over two
-- passages is cut, as in a text that is one line.
CREATE OR REPLACE MACRO passages(source := 'tokens', size := 2000) AS TABLE
WITH _extent AS (
    SELECT
        doc_id,
        min(position) AS starts,
        max(position) - starts + 1 AS width,
        CASE
            WHEN size >= 1 THEN greatest(round(width / size), 1)::BIGINT
            ELSE error(concat('A passage cannot be ', size, ' tokens long. Give a size from 1 up.'))
        END AS parts
    FROM query_table(source)
    GROUP BY doc_id
),

_shares AS MATERIALIZED (
    SELECT *, (sum(parts) OVER (ORDER BY starts, doc_id) - parts + 1)::BIGINT AS first_passage FROM _extent
),

-- Each document in even parts, with no regard for sentences.
_evenly AS NOT MATERIALIZED (
    SELECT token.*, first_passage + (token.position - starts) * parts // width AS _part
    FROM query_table(source) AS token
    INNER JOIN _shares ON token.doc_id IS NOT DISTINCT FROM _shares.doc_id
),

-- A sentence that opens a part goes there whole.
_openers AS MATERIALIZED (
    SELECT doc_id, opener, max(_part) AS last_part
    FROM (SELECT doc_id, _part, arg_min(sentence_id, position) AS opener FROM _evenly GROUP BY doc_id, _part)
    GROUP BY doc_id, opener
    HAVING (max(_part) - min(_part)) * size <= greatest(10000, 2 * size)
)

SELECT token.* EXCLUDE (_part) REPLACE (coalesce(_openers.last_part, token._part) AS doc_id)
FROM _evenly AS token
LEFT JOIN _openers ON token.doc_id IS NOT DISTINCT FROM _openers.doc_id AND token.sentence_id = _openers.opener;
