-- One row per line of a sheet (line, ref, left_context, node, right_context, code), in order, with its `state`: same,
-- changed, gone, or ambiguous if several places have it. A line is the same if its node is there, with the nearest
-- `reach` characters of each context: at its ref, or failing that elsewhere in its document. Only then has it a doc_id,
-- first_position and last_position. For one that has changed, `now` is the text at its ref.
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

_referred_to AS MATERIALIZED (
    SELECT line, on_left, in_hit, on_right, doc_id, extent.first_position + token_number - 1 AS first_position
    FROM _sought
    INNER JOIN (SELECT doc_id, name FROM _stored('_documents')) AS document
        ON sought_name = nfc_normalize(document.name)
    INNER JOIN _stored('_extents') AS extent USING (doc_id)
),

_at_refs AS MATERIALIZED (SELECT * FROM _tried_places('_referred_to')),

-- With next to no context, any other place would be a guess.
_lost AS (
    SELECT *
    FROM _referred_to
    ANTI JOIN (SELECT line FROM _at_refs WHERE is_same) USING (line)
    WHERE length(on_left || on_right) >= 10
),

_elsewhere AS (SELECT * FROM _likely_places('_lost')),

_verdicts AS (
    SELECT
        line,
        CASE count_if(is_same) WHEN 0 THEN 'changed' WHEN 1 THEN 'same' ELSE 'ambiguous' END AS verdict,
        arg_min(
            { 'doc_id': doc_id, 'first': first_position, 'last': last_position, 'text': text_around },
            [(NOT is_same)::BIGINT, doc_id]
        ) AS best
    FROM (
        SELECT * FROM _at_refs
        UNION ALL
        SELECT * FROM _tried_places('_elsewhere') WHERE is_same
    )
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
