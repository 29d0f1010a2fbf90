-- The `collocations` in which w2 comes up to `span` tokens after w1 in a sentence.
-- Example: WITH near AS (FROM window_collocations(3)) FROM best_pairs('near', top_n := 20)
CREATE OR REPLACE MACRO window_collocations(span := 5, source := 'tokens', confidence := 0.99) AS TABLE
SELECT * FROM collocations(source, confidence, span := _valid_span(span));
