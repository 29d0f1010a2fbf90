-- Lines of a sheet, each with every `first_position` in its document at which the text opens as its hit does.
-- Apostrophes are passed over, as a spreadsheet drops one at the start of a cell.
CREATE OR REPLACE MACRO _likely_places(lost) AS TABLE
WITH _keyed_lines AS MATERIALIZED (
    SELECT
        *,
        -- Few lengths of key, as each is a pass over the text.
        least(1 << floor(log2(greatest(length(replace(in_hit || on_right, '''', '')), 1)))::INTEGER, 32) AS key_length,
        left(replace(in_hit || on_right, '''', ''), key_length) AS opening
    FROM query_table(lost)
),

_text_of_lost AS (
    SELECT doc_id, position, replace(_squeezed(_written_form(word, _as_written)), '''', '') AS written
    FROM _written_tokens()
    SEMI JOIN _keyed_lines USING (doc_id)
    INNER JOIN (SELECT word_id, word FROM _stored('_words')) USING (word_id)
),

_onward_text AS MATERIALIZED (
    SELECT
        doc_id,
        position,
        left(string_agg(written, '') OVER ahead, 32) AS onward
    FROM _text_of_lost
    WINDOW ahead AS (PARTITION BY doc_id ORDER BY position ROWS BETWEEN CURRENT ROW AND 47 FOLLOWING)
),

_openings AS (
    SELECT doc_id, position AS first_position, key_length, left(onward, key_length) AS opening
    FROM _onward_text, (SELECT DISTINCT key_length FROM _keyed_lines)
)

SELECT * EXCLUDE (key_length, opening) FROM _keyed_lines INNER JOIN _openings USING (doc_id, key_length, opening);
