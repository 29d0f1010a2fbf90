-- One row per occurrence of a word or phrase: doc_id, position, left_context, node, right_context.
-- The context is `width` tokens on each side, within the document.
-- If the source has a `form` column, that is shown: a search by lemma can then show the words as written.
CREATE OR REPLACE MACRO concordance(phrase, source := 'tokens', width := 8) AS TABLE
WITH _shown_places AS MATERIALIZED (
    SELECT
        doc_id,
        first_position,
        last_position,
        unnest(range(first_position - _valid_span(width), last_position + _valid_span(width) + 1)) AS position
    FROM _hits(phrase, source)
),

_written AS (
    SELECT place.*, token.* EXCLUDE (doc_id, position)
    FROM _shown_places AS place
    INNER JOIN query_table(source) AS token ON place.position = token.position AND place.doc_id = token.doc_id
    UNION ALL BY NAME
    SELECT NULL::VARCHAR AS form WHERE FALSE
),

_shown_words AS (
    SELECT doc_id, first_position, last_position, position, coalesce(form, word::VARCHAR) AS shown FROM _written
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
