-- The `top_n` best rows of `phrases` that are no fragments, in order, by conservative_mi, robust_mi or robust_log_dice.
-- By either MI it is far faster than sorting `phrases`, as it counts only those whose end words are rare enough.
CREATE OR REPLACE MACRO best_phrases(
    source := 'tokens', confidence := 0.99, shortest := 3, longest := 4, min_count := 2,
    measure := 'conservative_mi', top_n := 40, min_docs := 1
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_every_word AS MATERIALIZED (
    SELECT * FROM _word_list('_source_lexicon')
),

-- A first guess at the score of the last phrase: about two bits short of the most that any pair can have at 0.99.
_guess AS MATERIALIZED (
    SELECT if(measure LIKE '%mi' AND row_limit(top_n) > 0, log2(sum(freq)) - 7.5, '-infinity') AS lowest
    FROM _every_word
),

_guessed_ends AS MATERIALIZED (
    SELECT *
    FROM _phrase_ends(
        '_source_ids', '_source_lexicon', '_every_word', confidence, shortest, longest, min_count,
        (SELECT lowest FROM _guess)
    )
),

_first_search AS MATERIALIZED (
    SELECT *, COLUMNS(lambda name: name = measure) AS _score
    FROM _phrases(
        '_source_ids', '_source_lexicon', '_every_word', '_guessed_ends', confidence, shortest, longest, min_count
    )
    WHERE NOT fragment AND docs >= min_docs
),

-- The best that were found set a score that the true best must reach.
_outcome AS MATERIALIZED (
    SELECT
        CASE WHEN count(*) >= row_limit(top_n) THEN min(_score) ELSE '-infinity' END AS reached,
        reached >= (SELECT lowest FROM _guess) AS is_complete
    FROM (SELECT _score FROM _first_search ORDER BY _score DESC LIMIT row_limit(top_n))
),

_further_ends AS MATERIALIZED (
    SELECT *
    FROM _phrase_ends(
        '_source_ids', '_source_lexicon', '_every_word', confidence, shortest, longest, min_count,
        (SELECT CASE WHEN is_complete THEN 'infinity' ELSE reached END FROM _outcome)
    )
),

_best_ids AS MATERIALIZED (
    SELECT _first_search.* EXCLUDE (_score) FROM _first_search, _outcome WHERE is_complete AND _score >= reached
    UNION ALL
    SELECT *
    FROM _phrases(
        '_source_ids', '_source_lexicon', '_every_word', '_further_ends', confidence, shortest, longest, min_count
    )
    WHERE NOT fragment AND docs >= min_docs
)

SELECT * EXCLUDE (conservative_log_dice)
FROM (
    SELECT array_to_string(words, ' ') AS phrase, * FROM _spelled_ngrams('_best_ids', '_every_word')
    UNION ALL BY NAME
    SELECT NULL AS phrase WHERE NOT _valid_lengths(shortest, longest)
)
ORDER BY
    COLUMNS(lambda name: name = measure) DESC,
    COLUMNS(lambda name: name = _conservative_twin(measure)) DESC,
    phrase
LIMIT row_limit(top_n);
