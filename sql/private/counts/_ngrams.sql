-- The _runs that are `ngram` words long.
CREATE OR REPLACE MACRO _ngrams(numbered, ngram) AS TABLE
SELECT *
FROM _runs(numbered, ngram)
WHERE
    CASE ngram
        WHEN 1 THEN w1 WHEN 2 THEN w2 WHEN 3 THEN w3 WHEN 4 THEN w4
        WHEN 5 THEN w5 WHEN 6 THEN w6 WHEN 7 THEN w7 WHEN 8 THEN w8
    END IS NOT NULL;
