-- One row per document that has text: doc_id, the code of its `language`, and its `variety`. That is a tag such as
-- pt-BR where the metadata has one, and otherwise the code.
-- Example: FROM language_varieties()
CREATE OR REPLACE MACRO language_varieties() AS TABLE
WITH _stated AS (
    SELECT * FROM _stored('_documents')
    UNION ALL BY NAME
    SELECT NULL::VARCHAR AS language WHERE FALSE
)

SELECT
    doc_id,
    known.language,
    if(regexp_full_match(_stated.language, known.language || '(-\w+)+'), _stated.language, known.language) AS variety
FROM _stored('_languages') AS known
INNER JOIN _stated USING (doc_id);
