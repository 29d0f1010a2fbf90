-- One row per adjacent pair whose `pos` tags match two patterns, with the columns of `collocations`.
-- A pattern is a tag, in which * stands for any ending, as in 'NN*'. The margins are sums over these pairs.
CREATE OR REPLACE MACRO pattern_collocations(first_pos, second_pos, source := 'tokens', confidence := 0.99) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_tagged_pairs AS (
    SELECT * FROM _pattern_pairs('_source_words', first_pos, second_pos)
),

_with_sums AS MATERIALIZED (
    SELECT * FROM _count_linked('_tagged_pairs')
    UNION ALL BY NAME
    SELECT NULL AS w1 FROM _unknown_labels(source, 'pos', [first_pos, second_pos])
)

SELECT * FROM _scored('_with_sums', confidence);
