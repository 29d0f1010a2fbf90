-- True for an n-gram length that can be counted, and an error for any other.
CREATE OR REPLACE MACRO _valid_ngram(ngram) AS
CASE
    WHEN ngram IN (1, 2, 3, 4, 5, 6, 7, 8) THEN TRUE
    ELSE error(concat('An n-gram cannot have ', ngram, ' words. Choose a length from 1 to 8.'))
END;
