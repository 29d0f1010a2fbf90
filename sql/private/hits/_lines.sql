-- One row per span, with the words of `context` in and around it: its `place`, and the columns of `hit_lines`.
-- A span is a hit with a distinct `place`, and the positions where its line `starts` and `ends`.
CREATE OR REPLACE MACRO _lines(spans, context) AS TABLE
WITH _shown_places AS MATERIALIZED (
    SELECT place, doc_id, first_position, last_position, unnest(range(starts, ends + 1)) AS position
    FROM query_table(spans)
),

_unspelled_context AS MATERIALIZED (
    SELECT
        wanted.*,
        CASE WHEN token._kind <> 'word' THEN token._id END AS _id,
        coalesce(token.form::VARCHAR, token._word) AS written
    FROM (SELECT *, NULL::VARCHAR AS form FROM _rows(context)) AS token
    INNER JOIN _shown_places AS wanted ON token.position = wanted.position AND token.doc_id = wanted.doc_id
),

_written AS (
    SELECT token.* REPLACE (coalesce(token.written, entry.word) AS written)
    FROM _unspelled_context AS token
    LEFT JOIN _stored_words() AS entry ON token._id = entry.word_id
),

_shown_words AS (
    SELECT
        place,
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
    WINDOW line AS (PARTITION BY place ORDER BY position)
)

SELECT
    place,
    doc_id,
    first_position AS position,
    coalesce(string_agg(shown, ' ' ORDER BY t.position) FILTER (WHERE t.position < first_position), '') AS left_context,
    string_agg(shown, ' ' ORDER BY t.position)
        FILTER (WHERE t.position BETWEEN first_position AND last_position) AS node,
    coalesce(string_agg(shown, ' ' ORDER BY t.position) FILTER (WHERE t.position > last_position), '') AS right_context
FROM _shown_words AS t
GROUP BY place, doc_id, first_position;
