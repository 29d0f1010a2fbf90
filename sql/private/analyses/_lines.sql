-- One row per hit, in order, with the words of `context` around it. `concordance` has the columns.
CREATE OR REPLACE MACRO _lines(hits, context, width) AS TABLE
WITH _shown_places AS MATERIALIZED (
    SELECT
        doc_id,
        first_position,
        last_position,
        unnest(range(first_position - _valid_span(width), last_position + _valid_span(width) + 1)) AS position
    FROM query_table(hits)
),

_unspelled_context AS MATERIALIZED (
    SELECT
        place.*,
        CASE WHEN token._kind <> 'word' THEN token._id END AS _id,
        coalesce(token.form::VARCHAR, token._word) AS written
    FROM (SELECT *, NULL::VARCHAR AS form FROM _rows(context)) AS token
    INNER JOIN _shown_places AS place ON token.position = place.position AND token.doc_id = place.doc_id
),

_written AS (
    SELECT token.* REPLACE (coalesce(token.written, entry.word) AS written)
    FROM _unspelled_context AS token
    LEFT JOIN _stored_words() AS entry ON token._id = entry.word_id
),

_shown_words AS (
    SELECT
        doc_id,
        first_position,
        last_position,
        position,
        concat(
            CASE WHEN position > last_position AND position > lag(position) OVER line + 1 THEN '[…] ' END,
            written,
            CASE WHEN position < first_position AND position < lead(position) OVER line - 1 THEN ' […]' END
        ) AS shown
    FROM _written
    WHERE written IS NOT NULL
    WINDOW line AS (PARTITION BY doc_id, first_position ORDER BY position)
)

SELECT
    doc_id,
    first_position AS position,
    coalesce(string_agg(shown, ' ' ORDER BY t.position) FILTER (WHERE t.position < first_position), '') AS left_context,
    string_agg(shown, ' ' ORDER BY t.position)
        FILTER (WHERE t.position BETWEEN first_position AND last_position) AS node,
    coalesce(string_agg(shown, ' ' ORDER BY t.position) FILTER (WHERE t.position > last_position), '') AS right_context
FROM _shown_words AS t
GROUP BY doc_id, first_position
ORDER BY doc_id, first_position;
