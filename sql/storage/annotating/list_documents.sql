-- The documents that a pipeline for $language may annotate: doc_id, and whether it `is_text` that may be cut anew.
-- What came with annotations of its own keeps them. With $only_the_rest, it is the text that no pipeline has cut.
CREATE TEMP TABLE _to_annotate AS
WITH _tagged AS (
    SELECT doc_id, count(coalesce(pos, deprel)) > 0 AS has_tags, count(lemma) > 0 AS has_lemmas
    FROM word_ids
    GROUP BY doc_id
)

SELECT doc_id, cut_as IS NOT NULL AS is_text
FROM _languages
INNER JOIN _tagged USING (doc_id)
INNER JOIN (SELECT doc_id, annotated_by FROM _documents) AS document USING (doc_id)
WHERE
    (language = '' OR $language IN (language, ''))
    AND (NOT $only_the_rest OR (is_text AND coalesce(annotated_by LIKE 'lemmas %', TRUE)))
    AND CASE
        WHEN annotated_by IS NULL THEN NOT (has_tags OR has_lemmas)
        ELSE NOT (annotated_by LIKE 'lemmas %' AND has_tags)
    END;
