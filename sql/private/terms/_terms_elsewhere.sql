-- One row per (id, forms) of some _term_candidates, with its counts in a source or a frequency list: id, freq, the
-- columns of a _term_spread, and that reference's `size`. There any occurrence of a form counts, whatever its tags.
CREATE OR REPLACE MACRO _terms_elsewhere(candidates, reference) AS TABLE
WITH _sought_forms AS MATERIALIZED (
    SELECT id, unnest(forms) AS form FROM query_table(candidates)
),

_reference_text AS NOT MATERIALIZED (
    SELECT * FROM _side(reference) WHERE NOT _is_list(reference)
),

_reference_ids AS NOT MATERIALIZED (SELECT * FROM _ids(_via(reference, '_reference_text'))),

_reference_sizes AS MATERIALIZED (SELECT * FROM _document_sizes('_reference_ids')),

_reference_words AS (
    SELECT doc_id, sentence_id, place AS position, folded AS word
    FROM _whole_words(_via(reference, '_reference_text'))
    WHERE folded IN (SELECT unnest(string_split(sought.form, ' ')) FROM _sought_forms AS sought)
),

_reference_sightings AS (
    SELECT doc_id, id AS word
    FROM (
        SELECT doc_id, w1 || ' ' || w2 AS two, two || ' ' || w3 AS three, three || ' ' || w4 AS four, w1
        FROM _runs('_reference_words', 4)
    ) UNPIVOT (form FOR words IN (w1, two, three, four))
    INNER JOIN _sought_forms USING (form)
),

_reference_list AS MATERIALIZED (
    SELECT word, freq FROM _listed_terms(reference, 1) WHERE _is_list(reference)
),

_found_elsewhere AS (
    SELECT id, freq, docs, design_effect FROM _spread_of('_reference_sightings', '_reference_sizes')
    UNION ALL
    SELECT id, sum(freq)::BIGINT AS freq, NULL AS docs, NULL AS design_effect
    FROM _estimated_counts('_sought_forms', '_reference_list')
    INNER JOIN _sought_forms USING (form)
    WHERE _is_list(reference)
    GROUP BY id
)

SELECT
    id,
    coalesce(found.freq, 0) AS freq,
    found.docs,
    found.design_effect,
    (SELECT nullif(count(*), 0) FROM _reference_sizes) AS all_docs,
    coalesce(
        (SELECT sum(sized.size) FROM _reference_sizes AS sized),
        (SELECT sum(entry.freq) FROM _reference_list AS entry WHERE NOT contains(entry.word, ' ')),
        0
    )::BIGINT AS size
FROM query_table(candidates)
LEFT JOIN _found_elsewhere AS found USING (id);
