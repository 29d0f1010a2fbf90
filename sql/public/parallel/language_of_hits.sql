-- One row per language of some hits: language, freq, standing. The first is the one that they are taken to be meant
-- in: the first of the aligned_languages, leaving aside those with under a tenth of the hits of another.
-- Example: WITH found AS (FROM phrase_hits('time')) FROM language_of_hits('found')
CREATE OR REPLACE MACRO language_of_hits(hits) AS TABLE
WITH _by_language AS (
    SELECT known.language, count(*) AS freq
    FROM (SELECT first_position AS position FROM query_table(hits)) AS hit
    INNER JOIN (SELECT doc_id, position FROM _stored('_tokens')) AS token USING (position)
    INNER JOIN (SELECT doc_id, language FROM _stored('_languages')) AS known USING (doc_id)
    GROUP BY known.language
)

SELECT language, freq, row_number() OVER (ORDER BY is_rare, place, language) AS standing
FROM (SELECT *, 10 * freq < max(freq) OVER () AS is_rare FROM _by_language)
LEFT JOIN aligned_languages() USING (language)
ORDER BY standing;
