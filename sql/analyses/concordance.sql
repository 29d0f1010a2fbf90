-- One row per occurrence of a word or phrase: doc_id, position, left_context, node, right_context.
-- The context is `width` tokens on each side, within the document. With `near`, only the hits that have that word
-- in their context and their sentence. The lines come from the source, with […] for its gaps, or from `context`.
-- If they have a `form` column, that is shown: a search by lemma can then show the words as written.
CREATE OR REPLACE MACRO concordance(phrase, source := 'tokens', width := 8, near := NULL, context := NULL) AS TABLE
WITH _all_places AS MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        first_position,
        last_position,
        unnest(range(first_position - _valid_span(width), last_position + _valid_span(width) + 1)) AS position
    FROM _hits(phrase, source)
),

_accompanied AS (
    SELECT doc_id, first_position
    FROM _all_places
    INNER JOIN _source(source) USING (doc_id, sentence_id, position)
    WHERE word = nfc_normalize(near::VARCHAR) AND position NOT BETWEEN first_position AND last_position
),

_shown_places AS (
    SELECT * EXCLUDE (sentence_id) FROM _all_places WHERE near IS NULL
    UNION ALL
    SELECT * EXCLUDE (sentence_id) FROM _all_places SEMI JOIN _accompanied USING (doc_id, first_position)
),

_written AS (
    SELECT place.*, token.* EXCLUDE (doc_id, position)
    FROM _shown_places AS place
    INNER JOIN query_table(coalesce(context, source)) AS token
        ON place.position = token.position AND place.doc_id = token.doc_id
    UNION ALL BY NAME
    SELECT NULL::VARCHAR AS form WHERE FALSE
),

_shown_words AS (
    SELECT
        doc_id,
        first_position,
        last_position,
        position,
        concat(
            CASE WHEN position > last_position AND position > lag(position) OVER line + 1 THEN '[…] ' END,
            coalesce(form, word::VARCHAR),
            CASE WHEN position < first_position AND position < lead(position) OVER line - 1 THEN ' […]' END
        ) AS shown
    FROM _written
    WHERE coalesce(form, word::VARCHAR) IS NOT NULL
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
