-- Lines of a sheet, each tried at a doc_id and first_position: line, doc_id, first_position, last_position, the
-- `text_around`, and `is_same` if the line's `on_left`, `in_hit` and `on_right` are there.
CREATE OR REPLACE MACRO _tried_places(guesses) AS TABLE
WITH _sought_places AS MATERIALIZED (
    SELECT
        row_number() OVER () AS place,
        guess.*,
        greatest(guess.first_position - length(on_left), extent.first_position) AS starts,
        least(guess.first_position + length(in_hit || on_right) + 3, extent.last_position) AS ends
    FROM query_table(guesses) AS guess
    INNER JOIN _stored('_extents') AS extent USING (doc_id)
    WHERE guess.first_position BETWEEN extent.first_position AND extent.last_position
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

_measured_hits AS (
    SELECT
        *,
        list_position(
            list_transform(range(1, len(onward) + 1), lambda size: ltrim(array_to_string(onward[:size], ''), '''')),
            in_hit
        ) AS hit_size
    FROM _sought_places
    INNER JOIN _text_at_places USING (place)
)

SELECT
    line,
    doc_id,
    first_position,
    first_position + hit_size - 1 AS last_position,
    text_around,
    hit_size IS NOT NULL
    AND ends_with(coalesce(text_before, ''), ltrim(on_left, ''''))
    AND starts_with(ltrim(coalesce(array_to_string(onward[hit_size + 1:], ''), ''), ''''), on_right) AS is_same
FROM _measured_hits;
