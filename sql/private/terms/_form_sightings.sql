-- One row per occurrence in a source of one of some (word, form), whatever its tags: doc_id, sentence_id, position,
-- last_position, and the `word` that it counts for. A form is one to four _whole_words in lower case.
CREATE OR REPLACE MACRO _form_sightings(forms, source) AS TABLE
WITH _form_words AS (
    SELECT doc_id, sentence_id, place AS position, struct_pack(folded, starts := whole.position, last_position) AS word
    FROM _whole_words(source, TRUE) AS whole
    WHERE folded IN (SELECT unnest(string_split(sought.form, ' ')) FROM query_table(forms) AS sought)
),

_possible_forms AS (
    SELECT
        doc_id,
        sentence_id,
        w1.starts AS position,
        w1.folded AS one,
        one || ' ' || w2.folded AS two,
        two || ' ' || w3.folded AS three,
        three || ' ' || w4.folded AS four,
        w1.last_position AS end1, w2.last_position AS end2, w3.last_position AS end3, w4.last_position AS end4
    FROM _runs('_form_words', 4)
)

SELECT doc_id, sentence_id, position, last_position, sought.word
FROM _possible_forms
    UNPIVOT ((form, last_position) FOR words IN ((one, end1), (two, end2), (three, end3), (four, end4)))
INNER JOIN query_table(forms) AS sought USING (form);
