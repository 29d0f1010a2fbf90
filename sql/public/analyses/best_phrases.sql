-- The ranking of the command `phrases`: the `top_n` best rows of `phrases` that are no fragments, in order, by
-- robust_mi, conservative_mi or robust_log_dice. `supported`, and which rows are listed, are as for `best_pairs`, and
-- `names` may be 'hide' or 'only'. By either MI it is far faster than sorting `phrases`, as it counts only those whose
-- end words are rare enough.
-- Example: FROM best_phrases(top_n := 20)
CREATE OR REPLACE MACRO best_phrases(
    source := 'tokens', confidence := 0.99, shortest := 3, longest := 4, min_count := 2, measure := NULL, top_n := 40,
    min_docs := 1, words_only := TRUE, stop_words := [], names := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_source_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_every_word AS MATERIALIZED (
    SELECT *, _is_listed(word, words_only, stop_words) AS is_listed FROM _word_list('_source_lexicon')
),

-- A phrase has the score of its weakest cut, which is a little below a pair's.
_guess AS MATERIALIZED (
    SELECT _first_floor(_pair_measure(measure), sum(freq), top_n) - 0.5 AS lowest FROM _every_word
),

_first_search AS MATERIALIZED (
    SELECT *
    FROM _phrases_above(
        '_source_ids', '_source_lexicon', '_every_word', '_source_witnesses', _if_names(names, '_source_names'),
        (SELECT _guess.lowest FROM _guess), _pair_measure(measure), confidence, shortest, longest, min_count, min_docs,
        names
    )
),

_outcome AS MATERIALIZED (SELECT * FROM _second_floor('_first_search', (SELECT _guess.lowest FROM _guess), top_n)),

_best_ids AS MATERIALIZED (
    SELECT _first_search.* FROM _first_search, _outcome WHERE is_complete AND _score >= reached
    UNION ALL
    SELECT *
    FROM _phrases_above(
        '_source_ids', '_source_lexicon', '_every_word', '_source_witnesses', _if_names(names, '_source_names'),
        (SELECT _outcome.lowest FROM _outcome), _pair_measure(measure), confidence, shortest, longest, min_count,
        min_docs,
        names
    )
),

_best_spelled AS (
    SELECT
        array_to_string(words, ' ') AS phrase, *,
        COLUMNS(lambda name: name = _conservative_twin(_pair_measure(measure))) AS _tie
    FROM _spelled_ngrams('_best_ids', '_every_word')
    ORDER BY _score DESC, _tie DESC, phrase
    LIMIT row_limit(top_n)
)

SELECT * EXCLUDE (conservative_log_dice, _score, _tie), robust_mi > 0 AS supported
FROM _best_spelled
ANTI JOIN (SELECT 1 WHERE NOT _valid_lengths(shortest, longest)) ON TRUE
QUALIFY _is_shown(_has_evidence(_score, _pair_measure(measure)), _pair_measure(measure), coalesce(top_n, 40))
ORDER BY _score DESC, _tie DESC, phrase;
