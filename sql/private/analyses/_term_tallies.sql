-- The (word, freq) counts of the terms of `ngram` words on one side of `keywords`. A term may have several rows.
CREATE OR REPLACE MACRO _term_tallies(relation, ngram) AS TABLE
WITH _tallied_side AS NOT MATERIALIZED (
    SELECT * FROM _side(relation)
),

_tallied_ngrams AS NOT MATERIALIZED (
    SELECT * FROM _ngrams_as_words(_via(relation, '_tallied_side'), ngram)
)

SELECT word, freq
FROM _word_tallies(CASE WHEN ngram = 1 THEN _via(relation, '_tallied_side') ELSE '_tallied_ngrams' END)
WHERE NOT _is_list(relation) AND freq IS NOT NULL AND _valid_ngram(ngram)
UNION ALL
-- The corpus's imported words are in its vocabulary, and so were counted above.
SELECT word, freq FROM _listed_terms(relation, ngram) WHERE NOT (_is_stored(relation) AND ngram = 1);
