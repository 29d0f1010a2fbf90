-- One row per head (w1) and dependent (w2) in a dependency relation, with the columns of `collocations`.
-- In `relation` and the two tags, * stands for any ending, as in 'nsubj*'. The margins are sums over these pairs.
CREATE OR REPLACE MACRO dependency_collocations(
    relation, source := 'tokens', confidence := 0.99, head_pos := '*', dependent_pos := '*'
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_linked_pairs AS (
    SELECT * FROM _dependency_pairs('_source_words', relation, head_pos, dependent_pos)
),

_with_sums AS MATERIALIZED (
    SELECT * FROM _count_linked('_linked_pairs')
    UNION ALL BY NAME
    SELECT NULL AS w1 FROM _unknown_labels(source, 'deprel', [relation])
)

SELECT * FROM _scored('_with_sums', confidence);
