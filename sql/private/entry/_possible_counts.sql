-- True for counts that a sample can have, NULL if one is NULL, and an error otherwise.
CREATE OR REPLACE MACRO _possible_counts(n12, n1, n2, n) AS
CASE
    WHEN n12 < 0 OR n12 > n1 OR n12 > n2 OR n1 > n OR n2 > n OR NOT isfinite(n)
        THEN error(
            'The counts n12 = ' || n12 || ', n1 = ' || n1 || ', n2 = ' || n2 || ', n = ' || n
            || ' are impossible. They need 0 <= n12 <= n1, n2 <= n.'
        )
    WHEN n12 + n1 + n2 + n IS NOT NULL THEN TRUE
END;
