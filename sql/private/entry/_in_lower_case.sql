-- The corpus's (word_id, word, freq) as a lexicon in lower case. Of the ids of one word, the lowest has all their
-- count.
CREATE OR REPLACE MACRO _in_lower_case(counted) AS TABLE
WITH _cased AS (
    SELECT word_id, word, freq, lower_id
    FROM query_table(counted)
    LEFT JOIN (SELECT word_id, lower_id FROM _stored('_case_variants')) USING (word_id)
)

SELECT word_id AS id, fold_case(word) AS word, freq FROM _cased WHERE lower_id IS NULL
UNION ALL
SELECT
    word_id AS id,
    fold_case(word) AS word,
    CASE WHEN word_id = lower_id THEN sum(freq) OVER (PARTITION BY lower_id)::BIGINT END AS freq
FROM _cased
WHERE lower_id IS NOT NULL;
