-- The words that are used most as a node is: word, similarity, freq, contexts. `similarity` is the cosine of their
-- positive PMI with the words up to two places away. `contexts` has the five that add most to it, with _ for the two
-- words and * for any other. A node that is too rare has no rows. A `top_n` of 0 keeps all.
CREATE OR REPLACE MACRO similar_words(node, source := 'tokens', top_n := 40, min_count := 20) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_frequent_enough AS (SELECT * FROM _source_lexicon WHERE freq >= min_count)

SELECT * FROM _similar_words(nfc_normalize(node), '_source_ids', '_source_lexicon', '_frequent_enough', top_n);
