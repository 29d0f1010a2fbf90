-- The _leading_pairs of a source. It first counts only the words that can reach a high score, and counts again only if
-- the best of those fall short of it.
CREATE OR REPLACE MACRO _top_pairs(
    source, kind, measure, confidence, top_n, min_count, min_docs, words_only, stop_words, names
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_source_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_listed_margins AS MATERIALIZED (
    SELECT id, word, n1, n2, n
    FROM _word_margins('_source_ids', '_source_lexicon', kind)
    WHERE _is_listed(word, words_only, stop_words)
),

_guess AS MATERIALIZED (
    SELECT _first_floor(_pair_measure(measure), any_value(n), top_n) AS lowest FROM _listed_margins
),

_first_search AS MATERIALIZED (
    SELECT *
    FROM _pairs_above(
        '_source_ids', '_source_lexicon', '_listed_margins', kind, '_source_witnesses',
        _if_names(names, '_source_names'),
        (SELECT _guess.lowest FROM _guess), measure, confidence, top_n, min_count, min_docs, names
    )
),

_outcome AS MATERIALIZED (SELECT * FROM _second_floor('_first_search', (SELECT _guess.lowest FROM _guess), top_n))

SELECT _first_search.* FROM _first_search, _outcome WHERE is_complete
UNION ALL
SELECT *
FROM _pairs_above(
    '_source_ids', '_source_lexicon', '_listed_margins', kind, '_source_witnesses', _if_names(names, '_source_names'),
    (SELECT _outcome.lowest FROM _outcome), measure, confidence, top_n, min_count, min_docs, names
);
