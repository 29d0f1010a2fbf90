-- The _leading_pairs of a source. It first counts only the words that can reach a high score, and counts again only if
-- the best of those fall short of it. Where the order does not depend on witnesses, only the leaders' are counted.
CREATE OR REPLACE MACRO _top_pairs(
    source, kind, measure, confidence, top_n, min_count, min_docs, words_only, stop_words, names
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_source_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_all_margins AS MATERIALIZED (SELECT * FROM _word_margins('_source_ids', '_source_lexicon', kind)),

-- A window makes more pairs than tokens, but no more evidence.
_guess AS MATERIALIZED (
    SELECT _first_floor(_pair_measure(measure), least(pairs, size), top_n) AS lowest
    FROM (SELECT any_value(n) AS pairs FROM _all_margins), (SELECT sum(freq) AS size FROM _source_lexicon)
),

_first_search AS MATERIALIZED (
    SELECT *
    FROM _pairs_above(
        '_source_ids', '_source_lexicon', '_all_margins', kind,
        if(_ranks_by_witnesses(measure, top_n, min_docs, names), '_source_witnesses', NULL),
        _if_names(names, '_source_names'), (SELECT _guess.lowest FROM _guess), measure, confidence, top_n, min_count,
        min_docs, words_only, stop_words, names
    )
),

_outcome AS MATERIALIZED (SELECT * FROM _second_floor('_first_search', (SELECT _guess.lowest FROM _guess), top_n)),

_best_found AS NOT MATERIALIZED (
    SELECT _first_search.* FROM _first_search, _outcome WHERE is_complete
    UNION ALL
    SELECT *
    FROM _pairs_above(
        '_source_ids', '_source_lexicon', '_all_margins', kind,
        if(_ranks_by_witnesses(measure, top_n, min_docs, names), '_source_witnesses', NULL),
        _if_names(names, '_source_names'), (SELECT _outcome.lowest FROM _outcome), measure, confidence, top_n,
        min_count, min_docs, words_only, stop_words, names
    )
),

_unwitnessed_leaders AS MATERIALIZED (SELECT w1, w2, _score, _tie, part_number FROM _best_found),

_leading_words AS MATERIALIZED (
    SELECT * FROM _all_margins WHERE word IN (SELECT unnest([pair.w1, pair.w2]) FROM _unwitnessed_leaders AS pair)
),

_leaders_recounted AS (
    SELECT * EXCLUDE (as_name)
    FROM _pair_counts('_source_ids', '_source_lexicon', '_leading_words', kind, '_source_witnesses')
    INNER JOIN _unwitnessed_leaders USING (w1, w2)
),

_witnessed_leaders AS (SELECT * FROM _with_mi('_leaders_recounted', confidence))

SELECT *
FROM query_table(if(_ranks_by_witnesses(measure, top_n, min_docs, names), '_best_found', '_witnessed_leaders'));
