-- One row per language that the corpus was found or said to have, the largest first: language, documents, tokens.
-- `language` is its ISO 639 code, however the metadata spells it.
-- Example: FROM corpus_languages()
CREATE OR REPLACE MACRO corpus_languages() AS TABLE
SELECT language, count(*) AS documents, sum(last_position - first_position + 1)::BIGINT AS tokens
FROM (SELECT doc_id, language FROM _stored('_languages')) AS known
INNER JOIN (SELECT doc_id, first_position, last_position FROM _stored('_extents')) AS extent USING (doc_id)
WHERE language <> ''
GROUP BY language
ORDER BY tokens DESC, language;
