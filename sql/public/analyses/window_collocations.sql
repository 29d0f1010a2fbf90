-- One row per pair in which w2 comes up to `span` tokens after w1 in a sentence, with the columns of `collocations`.
-- The margins are sums over these pairs.
CREATE OR REPLACE MACRO window_collocations(span := 5, source := 'tokens', confidence := 0.99) AS TABLE
SELECT * FROM _window_collocations(span, source, confidence, '-infinity'::DOUBLE);
