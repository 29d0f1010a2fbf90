-- The `collocations` of adjacent words whose `pos` tags match two patterns. A pattern is a tag, in which * stands for
-- any ending, as in 'NN*'.
-- Example: FROM pattern_collocations('ADJ', 'NOUN') ORDER BY robust_mi DESC LIMIT 20
CREATE OR REPLACE MACRO pattern_collocations(first_pos, second_pos, source := 'tokens', confidence := 0.99) AS TABLE
SELECT *
FROM collocations(source, confidence, first_pos := first_pos, second_pos := second_pos)
UNION ALL BY NAME
SELECT NULL AS w1 FROM _unknown_labels(source, 'pos', [first_pos, second_pos]);
