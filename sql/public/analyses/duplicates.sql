-- One row per document that has a copy or a near copy: group_id, doc_id, name, copy_of, shared. A group's first
-- document gives it its id, and has no `copy_of`. For the others that is the name of an earlier one, and `shared` is
-- how much of the longer of the two is in both, in runs of eight words. The first has the highest of its copies.
-- The source must be a part of the corpus.
-- Example: FROM duplicates()
CREATE OR REPLACE MACRO duplicates(source := 'tokens', min_share := 0.75) AS TABLE
WITH RECURSIVE _compared AS NOT MATERIALIZED (
    SELECT * FROM _stored_sentences(source)
),

_links AS MATERIALIZED (
    SELECT * FROM _copy_links('_compared', min_share)
),

_groups AS (
    SELECT original AS group_id, original AS doc_id, NULL::BIGINT AS copied, max(shared) AS shared
    FROM _links
    WHERE original NOT IN (SELECT link.doc_id FROM _links AS link)
    GROUP BY original
    UNION ALL
    SELECT _groups.group_id, _links.doc_id, _links.original, _links.shared
    FROM _groups
    INNER JOIN _links ON _groups.doc_id = _links.original
)

SELECT _groups.group_id, _groups.doc_id, document.name, original.name AS copy_of, _groups.shared
FROM _groups
INNER JOIN _stored('_documents') AS document ON _groups.doc_id = document.doc_id
LEFT JOIN _stored('_documents') AS original ON _groups.copied = original.doc_id
ANTI JOIN _foreign_source(source) ON TRUE
WHERE _applies(
    CASE
        WHEN NOT coalesce(min_share > 0 AND min_share <= 1, FALSE)
            THEN concat('A share cannot be ', min_share, '. Give one above 0 and up to 1, such as 0.75.')
    END
)
ORDER BY _groups.group_id, _groups.copied IS NOT NULL, _groups.doc_id;
