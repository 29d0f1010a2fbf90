-- A source: the second, fourth, sixth and further even sentences of the corpus.
-- Example: FROM word_counts('even_sentences')
CREATE OR REPLACE VIEW even_sentences AS
SELECT *
FROM tokens
WHERE sentence_id IN (
    SELECT numbered.sentence_id FROM tokens AS numbered
    GROUP BY numbered.sentence_id
    QUALIFY row_number() OVER (ORDER BY numbered.sentence_id) % 2 = 0
);
