-- The hits that _terms_elsewhere counts for a list of `forms`, which are in lower case.
CREATE OR REPLACE MACRO _hits_of_forms(forms, source) AS TABLE
WITH _words_of_forms AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, last_position, place, folded
    FROM _whole_words(source)
    WHERE list_contains(flatten(list_transform(forms, lambda form: string_split(form, ' '))), folded)
)

SELECT
    opening.doc_id,
    opening.sentence_id,
    opening.position AS first_position,
    max(later.last_position) AS last_position
FROM _words_of_forms AS opening
CROSS JOIN range(4) AS lengths (further)
INNER JOIN _words_of_forms AS later
    ON
        opening.doc_id = later.doc_id AND opening.sentence_id = later.sentence_id
        AND later.place BETWEEN opening.place AND opening.place + lengths.further
GROUP BY opening.doc_id, opening.sentence_id, opening.position, lengths.further
HAVING count(*) = lengths.further + 1 AND list_contains(forms, string_agg(later.folded, ' ' ORDER BY later.place));
