-- Each n-gram of a (words) relation, once for each of its endings: words, k, and its last k words as `ending`.
CREATE OR REPLACE MACRO _suffixes(ngrams) AS TABLE
SELECT words, k, list_slice(words, -k, -1) AS ending
FROM (SELECT words, unnest(range(1, len(words) + 1)) AS k FROM query_table(ngrams));
