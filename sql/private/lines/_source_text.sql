-- A source's tokens in some excerpts, as `_lines` takes them. Its `form` is shown if it has one. A token that the
-- corpus has at that position is written and referred to as it is there.
CREATE OR REPLACE MACRO _source_text(excerpts, ids, lexicon) AS TABLE
WITH _shown_places AS MATERIALIZED (
    SELECT place, doc_id, unnest(range(starts, ends + 1)) AS position FROM query_table(excerpts)
),

_shown_ids AS MATERIALIZED (
    SELECT place, doc_id, position, id, form::VARCHAR AS form
    FROM query_table(ids)
    INNER JOIN _shown_places USING (doc_id, position)
),

_shown_words AS (
    SELECT place, doc_id, position, coalesce(form, word) AS word FROM _spelled('_shown_ids', lexicon)
)

SELECT
    shown.*,
    own.space,
    if(shown.word = own.word, own.written, shown.word) AS written,
    own.ref
FROM _shown_words AS shown
LEFT JOIN _stored_text(excerpts) AS own
    ON
        shown.place = own.place AND shown.position = own.position
        AND fold_case(shown.word) IN (fold_case(own.word), fold_case(own.lemma));
