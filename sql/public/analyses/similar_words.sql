-- The words that are used most as a node is, which may be in any case: word, similarity, freq, contexts. `similarity`
-- is the cosine of their positive PMI with the words up to two places away. `contexts` has the five that add most to
-- it, with _ for the two words and * for any other. A node that is too rare has no rows. A `top_n` of 0 keeps all.
-- `names` may be 'hide' or 'only'.
-- Example: FROM similar_words('time', min_count := 5)
CREATE OR REPLACE MACRO similar_words(
    node, source := 'tokens', top_n := 40, min_count := 20, words_only := TRUE, stop_words := [], names := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_cased_lexicon AS MATERIALIZED (
    SELECT *, fold_case(word) = fold_case(nfc_normalize(node)) AS is_node FROM _lexicon(source)
),

_source_lexicon AS MATERIALIZED (
    SELECT id, word, freq FROM _cased_lexicon WHERE NOT is_node
    UNION ALL
    SELECT id, fold_case(word) AS word, CASE WHEN row_number() OVER () = 1 THEN sum(freq) OVER ()::BIGINT END AS freq
    FROM _cased_lexicon
    WHERE is_node
),

_listable AS (SELECT * FROM _source_lexicon WHERE freq >= min_count AND _is_listed(word, words_only, stop_words)),

_allowed AS (SELECT * FROM _wanted_items('_listable', source, 1, min_count, names))

SELECT * FROM _similar_words(fold_case(nfc_normalize(node)), '_source_ids', '_source_lexicon', '_allowed', top_n);
