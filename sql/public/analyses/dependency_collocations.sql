-- The `collocations` of heads (w1) and dependents (w2) in a dependency relation. In `relation` and the two tags,
-- * stands for any ending, as in 'nsubj*'.
-- Example: FROM dependency_collocations('amod') ORDER BY robust_mi DESC LIMIT 20
CREATE OR REPLACE MACRO dependency_collocations(
    relation, source := 'tokens', confidence := 0.99, head_pos := '*', dependent_pos := '*'
) AS TABLE
SELECT *
FROM collocations(source, confidence, first_pos := head_pos, second_pos := dependent_pos, relation := relation)
UNION ALL BY NAME
SELECT NULL AS w1 FROM _unknown_labels(source, 'deprel', [relation]);
