-- One row per noun of some _term_words that has a lemma: the word as `folded`, and its usual lemma as `singular`.
CREATE OR REPLACE MACRO _singulars(words) AS TABLE
SELECT folded, first(lemma ORDER BY uses DESC, lemma) AS singular
FROM (
    SELECT folded, fold_case(lemma) AS lemma, count(*) AS uses
    FROM query_table(words)
    WHERE class = 'N' AND lemma IS NOT NULL
    GROUP BY ALL
)
GROUP BY folded;
