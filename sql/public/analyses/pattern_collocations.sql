-- One row per adjacent pair whose `pos` tags match two patterns, with the columns of `collocations`.
-- A pattern is a tag, in which * stands for any ending, as in 'NN*'. The margins are sums over these pairs.
CREATE OR REPLACE MACRO pattern_collocations(first_pos, second_pos, source := 'tokens', confidence := 0.99) AS TABLE
WITH _pattern_pairs AS (
    SELECT one.word AS w1, two.word AS w2, count(*) AS n12, count(DISTINCT one.doc_id) AS docs
    FROM _source(source) AS one
    INNER JOIN _source(source) AS two
        ON one.doc_id = two.doc_id AND one.sentence_id = two.sentence_id AND one.position + 1 = two.position
    WHERE one.pos GLOB first_pos AND two.pos GLOB second_pos
    GROUP BY ALL
    UNION ALL
    SELECT NULL AS w1, NULL AS w2, NULL AS n12, NULL AS docs
    FROM _rows(source)
    HAVING NOT _applies(
        CASE WHEN count(pos) = 0 THEN 'This text has no part-of-speech tags. Ingest a tagged or CoNLL-U version.' END
    )
),

_with_sums AS MATERIALIZED (
    SELECT * FROM _with_summed_margins('_pattern_pairs')
)

SELECT * FROM _scored('_with_sums', confidence);
