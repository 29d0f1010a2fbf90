-- One row per word of a source or a frequency list, in lower case: word, freq.
CREATE OR REPLACE MACRO _side_words(relation) AS TABLE
SELECT fold_case(entry.word) AS word, sum(entry.freq)::BIGINT AS freq
FROM (
    SELECT word, freq FROM _side_lexicon(relation) WHERE freq IS NOT NULL
    UNION ALL
    SELECT word, freq FROM _listed_terms(relation, 1)
) AS entry
GROUP BY 1;
