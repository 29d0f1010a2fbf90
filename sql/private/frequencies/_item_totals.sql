-- One row per `word` of some _tallies that reaches both minimums in all parts together: word, its count as `_score`,
-- and as_name.
CREATE OR REPLACE MACRO _item_totals(tallies, min_count, min_docs) AS TABLE
SELECT word, sum(freq)::BIGINT AS _score, sum(as_name)::BIGINT AS as_name
FROM query_table(tallies)
GROUP BY word
HAVING _score >= min_count AND sum(docs) >= min_docs;
