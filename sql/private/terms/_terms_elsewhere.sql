-- The _tallies of some _term_candidates in a source, where any occurrence of a form counts, or their `freq` in a
-- frequency list.
CREATE OR REPLACE MACRO _terms_elsewhere(candidates, reference, ids, listed, witnesses) AS TABLE
WITH _sought_forms AS MATERIALIZED (SELECT word, unnest(forms) AS form FROM query_table(candidates)),

_reference_text AS NOT MATERIALIZED (SELECT * FROM _side(reference) WHERE NOT _is_list(reference)),

_reference_sightings AS (SELECT * FROM _form_sightings('_sought_forms', _via(reference, '_reference_text')))

SELECT * FROM _count_sightings('_reference_sightings', ids, witnesses)
UNION ALL BY NAME
SELECT word, 1 AS part_number, sum(freq)::BIGINT AS freq
FROM _estimated_counts('_sought_forms', listed)
INNER JOIN _sought_forms USING (form)
WHERE _is_list(reference)
GROUP BY word;
