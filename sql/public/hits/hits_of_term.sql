-- The hits that the `freq` of a row of `terms` counts or, with `in_reference`, its reference_freq. The term may be in
-- any of its spellings.
-- Example: WITH one AS (FROM tokens WHERE doc_id = 1), rest AS (FROM tokens WHERE doc_id > 1)
--     FROM hits_of_term('time', 'one', 'rest')
CREATE OR REPLACE MACRO hits_of_term(phrase, target, reference, in_reference := FALSE) AS TABLE
WITH _too_common AS MATERIALIZED (SELECT * FROM _common_words_of(reference)),

_in_target AS MATERIALIZED (
    SELECT *
    FROM _term_sightings(target, '_too_common', NULL)
    QUALIFY bool_or(_as_written_term(fold_case(spelling)) = fold_case(phrase)) OVER (PARTITION BY term)
),

_its_forms AS MATERIALIZED (SELECT DISTINCT 0 AS item, unnest([fold_case(spelling), term]) AS form FROM _in_target),

_their_words AS MATERIALIZED (
    SELECT *
    FROM _whole_words(reference, TRUE)
    WHERE key IN (SELECT hash(unnest(string_split(form, ' '))) FROM _its_forms)
),

_in_reference AS (
    SELECT seen.doc_id, seen.sentence_id, seen.position AS first_position, ending.last_position
    FROM _form_sightings('_its_forms', '_their_words') AS seen
    INNER JOIN _their_words AS ending
        ON seen.doc_id = ending.doc_id AND seen.sentence_id = ending.sentence_id AND last_place = ending.place
)

SELECT doc_id, sentence_id, first_position, last_position
FROM query_table(if(in_reference, '_in_reference', '_in_target'));
