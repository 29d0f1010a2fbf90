-- One row per n-gram of _ngrams_of: w1, w2 and so on, its counts in the `odd` and the `even` sentences, and in the
-- `first_half` of the odd ones, which is every other one of those.
CREATE OR REPLACE MACRO _dealt_counts(source, ngram) AS TABLE
WITH _undealt AS NOT MATERIALIZED (SELECT * FROM _ngrams_of(source, ngram))

SELECT
    COLUMNS('^w'),
    count(nullif(place & 1, 0)) AS odd,
    count(*) - count(nullif(place & 1, 0)) AS even,
    count(if(place & 3 = 1, 1, NULL)) AS first_half
FROM _dealt('_undealt', source)
GROUP BY ALL;
