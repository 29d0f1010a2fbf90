-- One row per term of an (id, word) list: id, and on one side of `keywords` its docs and design_effect, which are
-- NULL if that side lacks it, and the side's number of documents as `all_docs`.
CREATE OR REPLACE MACRO _term_spread(relation, ngram, terms) AS TABLE
WITH _spread_side AS NOT MATERIALIZED (
    SELECT * FROM _side(relation) WHERE NOT _is_list(relation)
),

_spread_ids AS NOT MATERIALIZED (
    SELECT * FROM _ids(_via(relation, '_spread_side'))
),

_spread_spellings AS NOT MATERIALIZED (
    SELECT * FROM _spellings(_via(relation, '_spread_side'))
),

_spread_over AS MATERIALIZED (
    SELECT * FROM _term_sizes('_spread_ids', ngram)
),

-- Only words that the terms have need be spelled. A word may hold a space itself.
_words_of_terms AS MATERIALIZED (
    SELECT *
    FROM _spread_spellings
    WHERE split_part(word, ' ', 1) IN (SELECT unnest(string_split(term.word, ' ')) FROM query_table(terms) AS term)
),

_spread_words AS NOT MATERIALIZED (
    SELECT * FROM _spelled('_spread_ids', '_words_of_terms')
),

_spread_terms AS (
    SELECT doc_id, word FROM _numbered('_spread_ids', '_spread_spellings', terms) WHERE ngram = 1
    UNION ALL
    SELECT doc_id, id AS word
    FROM _ngrams_as_words('_spread_words', ngram)
    INNER JOIN query_table(terms) USING (word)
    WHERE ngram > 1
),

_spread_list AS NOT MATERIALIZED (
    SELECT * FROM _listed_terms(relation, ngram)
),

_found_terms AS (
    SELECT id, docs, design_effect FROM _spread_of('_spread_terms', '_spread_over')
    UNION ALL
    SELECT
        id,
        -- A list may spell a term as the target does, in another way, or both.
        arg_max(listed.docs, (listed.word = term.word, listed.docs)) AS docs,
        arg_max(listed.design_effect, (listed.word = term.word, listed.design_effect)) AS design_effect
    FROM _spread_list AS listed
    INNER JOIN query_table(terms) AS term ON respell(listed.word) = respell(term.word)
    GROUP BY id
)

SELECT
    id,
    found.docs,
    found.design_effect,
    coalesce(
        nullif((SELECT count(*) FROM _spread_over), 0), (SELECT max(listed.all_docs) FROM _spread_list AS listed)
    ) AS all_docs
FROM query_table(terms)
LEFT JOIN _found_terms AS found USING (id);
