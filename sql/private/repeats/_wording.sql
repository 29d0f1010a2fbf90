-- Some of the corpus's tokens, with `is_wording`: whether each has a letter or a digit. Copies are told by those alone,
-- so the > of a quoted mail and the # of a comment do not hide one.
CREATE OR REPLACE MACRO _wording(stored) AS TABLE
SELECT
    *,
    word_id NOT IN (
        SELECT entry.word_id FROM _stored('_words') AS entry WHERE NOT regexp_matches(entry.word, '[\pL\pN]')
    ) AS is_wording
FROM query_table(stored);
