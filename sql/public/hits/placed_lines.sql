-- One row per line of a sheet (line, ref, left_context, node, right_context, code), in order, with its `state`: same,
-- changed, gone, or ambiguous if several documents of its name have it. A line is the same if its ref leads to its
-- node, with the nearest `reach` characters of each context. Only then has it a doc_id, first_position and
-- last_position. For one that has changed, `now` is the text at its ref.
CREATE OR REPLACE MACRO placed_lines(sheet, reach := 40) AS TABLE
WITH _sought AS MATERIALIZED (
    SELECT
        *,
        nfc_normalize(regexp_extract(ref, '(?s)^(.*):[0-9]+$', 1)) AS sought_name,
        try_cast(regexp_extract(ref, ':([0-9]{1,18})$', 1) AS BIGINT) AS token_number,
        right(_squeezed(left_context), reach) AS on_left,
        -- A spreadsheet takes an apostrophe at the start of a cell for a sign of text.
        ltrim(_squeezed(node), '''') AS in_hit,
        left(ltrim(_squeezed(right_context), ''''), reach) AS on_right
    FROM query_table(sheet)
),

_sought_places AS MATERIALIZED (
    SELECT
        row_number() OVER () AS place,
        _sought.line,
        _sought.on_left,
        _sought.in_hit,
        _sought.on_right,
        doc_id,
        extent.first_position + token_number - 1 AS first_position,
        greatest(extent.first_position + token_number - 1 - length(on_left), extent.first_position) AS starts,
        least(extent.first_position + token_number + length(node || on_right), extent.last_position) AS ends
    FROM _sought
    INNER JOIN (SELECT doc_id, name FROM _stored('_documents')) AS document
        ON sought_name = nfc_normalize(document.name)
    INNER JOIN _stored('_extents') AS extent USING (doc_id)
    WHERE token_number BETWEEN 1 AND extent.last_position - extent.first_position + 1
),

_text_at_places AS (
    SELECT
        place,
        string_agg(_squeezed(written), '' ORDER BY position) FILTER (WHERE position < first_position) AS text_before,
        list(_squeezed(written) ORDER BY position) FILTER (WHERE position >= first_position) AS onward,
        string_agg(_space(space) || written, '' ORDER BY position)
        FILTER (WHERE abs(position - first_position) <= 8) AS text_around
    FROM _stored_text('_sought_places')
    INNER JOIN (SELECT place, first_position FROM _sought_places) USING (place)
    GROUP BY place
),

_compared AS (
    SELECT
        *,
        list_position(
            list_transform(range(1, len(onward) + 1), lambda size: ltrim(array_to_string(onward[:size], ''), '''')),
            in_hit
        ) AS hit_size,
        hit_size IS NOT NULL
        AND ends_with(coalesce(text_before, ''), ltrim(on_left, ''''))
        AND starts_with(ltrim(coalesce(array_to_string(onward[hit_size + 1:], ''), ''), ''''), on_right) AS is_same
    FROM _sought_places
    INNER JOIN _text_at_places USING (place)
),

_verdicts AS (
    SELECT
        line,
        CASE count_if(is_same) WHEN 0 THEN 'changed' WHEN 1 THEN 'same' ELSE 'ambiguous' END AS verdict,
        arg_min(
            { 'doc_id': doc_id, 'first': first_position, 'last': first_position + hit_size - 1, 'text': text_around },
            [(NOT is_same)::BIGINT, doc_id]
        ) AS best
    FROM _compared
    GROUP BY line
)

SELECT
    ref,
    left_context,
    node,
    right_context,
    code,
    coalesce(verdict, 'gone') AS state,
    if(verdict = 'same', best['doc_id'], NULL) AS doc_id,
    if(verdict = 'same', best['first'], NULL) AS first_position,
    if(verdict = 'same', best['last'], NULL) AS last_position,
    if(verdict = 'changed', _trimmed(best['text']), NULL) AS now
FROM _sought
LEFT JOIN _verdicts USING (line)
ORDER BY line;
