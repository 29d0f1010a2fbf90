-- The (word, freq) counts of the terms of `ngram` words on one side of `keywords`. A term may have several rows.
CREATE OR REPLACE MACRO _term_tallies(relation, ngram) AS TABLE
WITH _tallied_side AS NOT MATERIALIZED (
    SELECT * FROM _side(relation) WHERE NOT _is_list(relation)
),

_tallied_ids AS NOT MATERIALIZED (
    SELECT * FROM _ids(_via(relation, '_tallied_side'))
),

_tallied_lexicon AS NOT MATERIALIZED (
    SELECT * FROM _lexicon(_via(relation, '_tallied_side'))
),

_tallied_words AS (
    SELECT * FROM _spelled('_tallied_ids', '_tallied_lexicon')
),

_tallied_terms AS (
    SELECT word, freq FROM _tallied_lexicon WHERE ngram = 1 AND freq IS NOT NULL
    UNION ALL
    SELECT word, count(*) AS freq FROM _ngrams_as_words('_tallied_words', ngram) WHERE ngram > 1 GROUP BY word
)

SELECT word, freq FROM _tallied_terms WHERE NOT _is_list(relation) AND _valid_ngram(ngram)
UNION ALL
-- The corpus's imported words are in its lexicon.
SELECT word, freq FROM _listed_terms(relation, ngram) WHERE _is_list(relation) OR ngram > 1;
