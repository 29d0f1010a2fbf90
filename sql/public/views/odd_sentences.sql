-- A source: the first, third, fifth and further odd sentences of the corpus.
-- Example: FROM word_counts('odd_sentences')
CREATE OR REPLACE VIEW odd_sentences AS
-- DuckDB refuses a macro inside itself, even through a view, so a view that serves as a source calls none.
SELECT *
FROM tokens
WHERE sentence_id IN (
    SELECT numbered.sentence_id FROM tokens AS numbered
    GROUP BY numbered.sentence_id
    QUALIFY row_number() OVER (ORDER BY numbered.sentence_id) % 2 = 1
);
