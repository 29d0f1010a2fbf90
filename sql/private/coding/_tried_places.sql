-- Lines of a sheet, each tried at a doc_id and first_position: line, doc_id, first_position, last_position, and the
-- `text_around`. With the line's `in_hit` there, it `is_whole` if its `on_left` and `on_right` are there too, `is_near`
-- if the nearest `reach` characters of them are, and `has_sentence_onward` if only earlier sentences may differ.
-- It `opens_document` if all that comes before it there is the end of `on_left`.
CREATE OR REPLACE MACRO _tried_places(guesses, reach) AS TABLE
WITH _sought_places AS MATERIALIZED (
    SELECT
        row_number() OVER () AS place,
        guess.*,
        extent.first_position AS document_start,
        greatest(guess.first_position - length(on_left), extent.first_position) AS starts,
        least(guess.first_position + length(in_hit || on_right) + 3, extent.last_position) AS ends
    FROM query_table(guesses) AS guess
    INNER JOIN _stored('_extents') AS extent USING (doc_id)
    WHERE guess.first_position BETWEEN extent.first_position AND extent.last_position
),

-- As an aggregate these are taken to be few. Otherwise DuckDB may hash the whole text to find them.
_stretches AS (
    SELECT unnest(list(struct_pack(place, first_position, starts, ends)), recursive := TRUE) FROM _sought_places
),

_sentence_starts AS (
    SELECT first_position AS position, TRUE AS opens_sentence
    FROM _stored('_sentence_extents')
    WHERE first_position IN (SELECT unnest(range(starts, sought.first_position + 1)) FROM _stretches AS sought)
),

_text_at_places AS (
    SELECT
        place,
        list(_squeezed(written) ORDER BY position) AS pieces,
        max(position) FILTER (WHERE position <= first_position AND opens_sentence) AS sentence_start,
        string_agg(_space(space) || written, '' ORDER BY position)
        FILTER (WHERE abs(position - first_position) <= 8) AS text_around
    FROM _stored_text('_stretches')
    LEFT JOIN _sentence_starts USING (position)
    INNER JOIN (SELECT place, first_position FROM _sought_places) USING (place)
    GROUP BY place
),

_measured_hits AS (
    SELECT
        *,
        pieces[first_position - starts + 1:] AS onward,
        list_position(
            list_transform(
                range(1, length(in_hit) + 4), lambda size: ltrim(array_to_string(onward[:size], ''), '''')
            ),
            in_hit
        ) AS hit_size,
        coalesce(array_to_string(pieces[:first_position - starts], ''), '') AS text_before,
        coalesce(array_to_string(pieces[sentence_start - starts + 1:first_position - starts], ''), '') AS in_sentence,
        ltrim(coalesce(array_to_string(onward[hit_size + 1:], ''), ''), '''') AS text_after,
        hit_size IS NOT NULL AND starts_with(text_after, on_right) AS has_the_rest
    FROM _sought_places
    INNER JOIN _text_at_places USING (place)
)

SELECT
    line,
    doc_id,
    first_position,
    first_position + hit_size - 1 AS last_position,
    text_around,
    has_the_rest AND ends_with(text_before, on_left) AS is_whole,
    hit_size IS NOT NULL
    AND ends_with(text_before, right(on_left, reach))
    AND starts_with(text_after, left(on_right, reach)) AS is_near,
    has_the_rest AND sentence_start IS NOT NULL AND ends_with(on_left, in_sentence) AS has_sentence_onward,
    starts = document_start AND ends_with(on_left, text_before) AS opens_document
FROM _measured_hits;
