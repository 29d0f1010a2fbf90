-- The hits that the `freq` of a row of `terms` counts. The term may be in any of its spellings.
CREATE OR REPLACE MACRO hits_of_term(phrase, target, reference) AS TABLE
WITH _too_common AS MATERIALIZED (SELECT * FROM _common_words_of(reference)),

_of_names AS (SELECT * FROM _marks_for(target, 'show'))

SELECT doc_id, sentence_id, first_position, last_position
FROM _term_sightings(target, '_too_common', '_of_names')
QUALIFY bool_or(fold_case(spelling) = fold_case(phrase)) OVER (PARTITION BY term);
