-- One row per line of a sheet (line, ref, left_context, node, right_context, code), in order, with its `state`: same,
-- changed, gone, or ambiguous if it may be one of several. A line is the same if its document has its node with all of
-- both contexts, or has it at its ref with the nearest `reach` characters of each. Only then has it a doc_id,
-- first_position and last_position. For one that has changed, `now` is the text at its ref.
-- Example: WITH lines AS (SELECT ref, left_context, node, right_context FROM concordance('time', top_n := 5)),
--     sheet AS (SELECT row_number() OVER () AS line, *, 'literal' AS code FROM lines) FROM placed_lines('sheet')
CREATE OR REPLACE MACRO placed_lines(sheet, reach := 40) AS TABLE
WITH _sought AS MATERIALIZED (
    SELECT
        *,
        sha256(nfc_normalize(regexp_extract(ref, '(?s)^(.*):[0-9]+$', 1))) AS sought_name,
        try_cast(regexp_extract(ref, ':([0-9]{1,18})$', 1) AS BIGINT) AS token_number,
        -- A spreadsheet takes an apostrophe at the start of a cell for a sign of text.
        ltrim(right(_squeezed(left_context), 200), '''') AS on_left,
        ltrim(_squeezed(node), '''') AS in_hit,
        left(ltrim(_squeezed(right_context), ''''), 200) AS on_right,
        token_number <= len(split_tokens(left_context)) + 1 AS shows_the_start
    FROM query_table(sheet)
),

_named_now AS MATERIALIZED (SELECT doc_id, sha256(nfc_normalize(name)) AS name_digest FROM _stored('_documents')),

_ever_named AS (
    SELECT doc_id, name_digest FROM _named_now
    UNION
    SELECT doc_id, former_digest FROM _named_now INNER JOIN _stored('_former_names') USING (name_digest)
),

_referred_to AS MATERIALIZED (
    SELECT
        line, on_left, in_hit, on_right, shows_the_start, doc_id,
        extent.first_position + token_number - 1 AS first_position
    FROM _sought
    INNER JOIN _ever_named ON sought_name = name_digest
    INNER JOIN _stored('_extents') AS extent USING (doc_id)
),

_at_refs AS MATERIALIZED (SELECT * FROM _tried_places('_referred_to', reach)),

-- Once one line of a document has left its ref, another's ref may lead to a twin of it. So all are sought afresh.
_in_doubt AS MATERIALIZED (
    SELECT *
    FROM _referred_to
    WHERE doc_id IN (
        SELECT lost.doc_id
        FROM _referred_to AS lost
        ANTI JOIN (SELECT line FROM _at_refs WHERE is_whole) USING (line)
    )
),

-- The lower its `doubt`, the better a place fits.
_fitting AS (
    SELECT line, doc_id, first_position, last_position, if(is_whole, 0, 1) AS doubt, 1 AS places
    FROM _at_refs
    WHERE is_near AND NOT (is_whole AND doc_id IN (SELECT doubted.doc_id FROM _in_doubt AS doubted))
    UNION ALL BY NAME
    SELECT * FROM _found_again('_in_doubt')
),

_best_places AS (
    SELECT *, sum(places) OVER (PARTITION BY line, doubt) = 1 AS is_alone
    FROM _fitting
    QUALIFY row_number() OVER (PARTITION BY line ORDER BY doubt, doc_id) = 1
),

-- Two lines that had different refs cannot both be at one place. It goes to the one that fits better, if either does.
_claims AS (
    SELECT
        *,
        dense_rank() OVER (
            PARTITION BY first_position, last_position ORDER BY NOT is_alone, doubt, length(on_left || on_right) DESC
        ) AS standing
    FROM _best_places
    INNER JOIN (SELECT line, token_number, on_left, on_right FROM _sought) USING (line)
),

_verdicts AS (
    SELECT
        line, doc_id, first_position, last_position,
        is_alone
        AND token_number = min(token_number) FILTER (WHERE standing = 1) OVER claimed
        AND token_number = max(token_number) FILTER (WHERE standing = 1) OVER claimed AS is_same
    FROM _claims
    WINDOW claimed AS (PARTITION BY first_position, last_position)
)

SELECT
    ref,
    left_context,
    node,
    right_context,
    code,
    CASE WHEN is_same THEN 'same' WHEN NOT is_same THEN 'ambiguous' WHEN text IS NULL THEN 'gone' ELSE 'changed' END
        AS state,
    if(is_same, doc_id, NULL) AS doc_id,
    if(is_same, first_position, NULL) AS first_position,
    if(is_same, last_position, NULL) AS last_position,
    if(is_same IS NULL, _trimmed(text), NULL) AS now
FROM _sought
LEFT JOIN _verdicts USING (line)
LEFT JOIN (SELECT line, arg_min(text_around, doc_id) AS text FROM _at_refs GROUP BY line) USING (line)
ORDER BY line;
