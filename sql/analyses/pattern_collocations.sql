-- One row per adjacent pair whose `pos` tags match two patterns, with the columns of `collocations`.
-- A pattern is a tag, in which * stands for any ending, as in 'NN*'. The margins are sums over these pairs.
CREATE OR REPLACE MACRO pattern_collocations(first_pos, second_pos, source := 'tokens', confidence := 0.99) AS TABLE
WITH _pattern_pairs AS (
    SELECT one.word::VARCHAR AS w1, two.word::VARCHAR AS w2, count(*) AS n12, count(DISTINCT one.doc_id) AS docs
    FROM query_table(source) AS one
    INNER JOIN query_table(source) AS two
        ON one.doc_id = two.doc_id AND one.sentence_id = two.sentence_id AND one.position + 1 = two.position
    WHERE one.pos GLOB first_pos AND two.pos GLOB second_pos AND one.word IS NOT NULL AND two.word IS NOT NULL
    GROUP BY ALL
    UNION ALL
    SELECT NULL AS w1, NULL AS w2, NULL AS n12, NULL AS docs
    FROM query_table(source)
    HAVING NOT _applies(
        CASE WHEN count(pos) = 0 THEN 'This text has no part-of-speech tags. Ingest a tagged or CoNLL-U version.' END
    )
)

SELECT * FROM score_pairs('_pattern_pairs', confidence);
