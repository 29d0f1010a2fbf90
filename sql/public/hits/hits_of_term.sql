-- The hits that the `freq` of a row of `terms` counts or, with `in_reference`, its reference_freq. The term may be in
-- any of its spellings.
CREATE OR REPLACE MACRO hits_of_term(phrase, target, reference, in_reference := FALSE) AS TABLE
WITH _too_common AS MATERIALIZED (SELECT * FROM _common_words_of(reference)),

_in_target AS MATERIALIZED (
    SELECT *
    FROM _term_sightings(target, '_too_common', NULL)
    QUALIFY bool_or(fold_case(spelling) = fold_case(phrase)) OVER (PARTITION BY term)
),

_its_forms AS MATERIALIZED (SELECT DISTINCT '' AS word, unnest([fold_case(spelling), term]) AS form FROM _in_target),

_in_reference AS (SELECT *, position AS first_position FROM _form_sightings('_its_forms', reference))

SELECT doc_id, sentence_id, first_position, last_position
FROM query_table(if(in_reference, '_in_reference', '_in_target'));
