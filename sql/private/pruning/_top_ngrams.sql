-- The _tallies of at least the `top_n` most frequent n-grams of a source that a list may have. It first counts only
-- those of frequent words, and counts again only if too few of them are frequent enough.
CREATE OR REPLACE MACRO _top_ngrams(
    source, ids, lexicon, ngram, witnesses, marks, top_n, min_count, min_docs, words_only, stop_words, names
) AS TABLE
WITH _allowed AS MATERIALIZED (
    SELECT word, freq FROM query_table(lexicon) WHERE freq >= min_count AND _is_listed(word, words_only, stop_words)
),

_guess AS MATERIALIZED (
    SELECT
        greatest(min_count, min_docs, 1, CASE
            WHEN row_limit(top_n, 0) IS NULL THEN 1
            WHEN ngram = 1 THEN (
                SELECT min(freq) FROM (SELECT freq FROM _allowed ORDER BY freq DESC LIMIT row_limit(top_n))
            )
            ELSE sum(freq) // (if(ngram > 2, 2500, 500)::HUGEINT * top_n)
        END)::BIGINT AS lowest
    FROM query_table(lexicon)
),

_sifted_ids AS NOT MATERIALIZED (
    SELECT * FROM _in_common_runs(ids, ngram, (SELECT _guess.lowest FROM _guess)) WHERE _is_whole(source, 'tokens')
    UNION ALL
    SELECT * FROM query_table(ids) WHERE NOT _is_whole(source, 'tokens')
),

_first_search AS MATERIALIZED (
    SELECT *
    FROM _ngrams_above(
        if(ngram > 2 AND row_limit(top_n, 0) > 0 AND lower(source) = 'tokens', '_sifted_ids', ids), lexicon,
        '_allowed', ngram,
        witnesses, marks, (SELECT _guess.lowest FROM _guess),
        (SELECT greatest(_guess.lowest // 8, min_count) FROM _guess)
    )
),

_first_totals AS (
    SELECT * FROM _item_totals('_first_search', min_count, min_docs) WHERE _is_wanted(as_name, _score, names)
),

_outcome AS MATERIALIZED (
    SELECT *
    FROM _second_floor(
        '_first_totals',
        (SELECT if(_guess.lowest > greatest(min_count, min_docs, 1), _guess.lowest, '-infinity'::DOUBLE) FROM _guess),
        top_n
    )
)

SELECT _first_search.* FROM _first_search, _outcome WHERE is_complete
UNION ALL
SELECT *
FROM _ngrams_above(
    ids, lexicon, '_allowed', ngram, witnesses, marks, (SELECT _outcome.lowest FROM _outcome),
    (SELECT greatest(_outcome.lowest, min_count) FROM _outcome)
);
