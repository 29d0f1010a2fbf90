-- A source: the second, fourth, sixth and further even sentences of the corpus.
CREATE OR REPLACE VIEW even_sentences AS
SELECT *
FROM tokens
WHERE sentence_id NOT IN (SELECT odd.sentence_id FROM odd_sentences AS odd);
