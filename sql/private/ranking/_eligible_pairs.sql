-- The scored pairs that a ranking may list.
CREATE OR REPLACE MACRO _eligible_pairs(scored, min_count, min_docs, words_only, stop_words) AS TABLE
SELECT *
FROM query_table(scored)
WHERE
    (coalesce(min_count::BIGINT, 0) <= 0 OR n12 >= min_count::BIGINT)
    AND (coalesce(min_docs::BIGINT, 0) <= 1 OR docs >= min_docs::BIGINT)
    AND _is_listed(w1::VARCHAR, words_only, stop_words) AND _is_listed(w2::VARCHAR, words_only, stop_words);
