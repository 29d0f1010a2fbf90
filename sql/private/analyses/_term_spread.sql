-- One row per term of an (id, word) list that one side of `keywords` has: id, docs, design_effect.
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
    SELECT * FROM _document_sizes('_spread_ids') WHERE ngram = 1
    UNION ALL
    SELECT * FROM _ngrams_per_document('_spread_ids', ngram) WHERE ngram > 1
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

_sums AS (
    SELECT
        id,
        count(*) AS docs,
        sum(k)::DOUBLE AS freq,
        sum(k::HUGEINT * k) AS squares,
        sum(k::HUGEINT * size) AS products
    FROM _document_counts('_spread_terms', '_spread_over')
    GROUP BY id
)

SELECT id, docs, _design_effect(freq, n, squares, products, size_squares) AS design_effect
FROM _sums, (SELECT sum(size)::DOUBLE AS n, sum(size::HUGEINT * size) AS size_squares FROM _spread_over)
UNION ALL
SELECT
    id,
    -- A list may spell a term as the target does, in another way, or both.
    arg_max(listed.docs, (listed.word = term.word, listed.docs)) AS docs,
    arg_max(listed.design_effect, (listed.word = term.word, listed.design_effect)) AS design_effect
FROM _listed_terms(relation, ngram) AS listed
INNER JOIN query_table(terms) AS term ON _respelled(listed.word) = _respelled(term.word)
GROUP BY id;
