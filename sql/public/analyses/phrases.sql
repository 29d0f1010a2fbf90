-- Longer phrases, scored by their weakest cut.
-- One row per n-gram of `shortest` to `longest` words (at most 7) seen `min_count` times or more: phrase, words, freq,
-- docs, conservative_mi, weakest_split, fragment, robust_mi, robust_log_dice, witnesses. Each cut into two parts is
-- scored as a pair, and the lowest score counts; `weakest_split` is the number of words before that cut, for
-- conservative MI. `fragment` is true where one longer n-gram holds more than three quarters of the occurrences, as
-- "New York Stock Exchange" does for "York Stock Exchange".
-- Example: FROM phrases() ORDER BY robust_mi DESC LIMIT 20
CREATE OR REPLACE MACRO phrases(
    source := 'tokens', confidence := 0.99, shortest := 3, longest := 4, min_count := 2
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_every_word AS MATERIALIZED (SELECT *, TRUE AS is_listed FROM _word_list('_source_lexicon')),

_phrase_ids AS MATERIALIZED (
    SELECT *
    FROM _phrases(
        '_source_ids', '_source_lexicon', '_every_word', '_every_word', '_source_witnesses', NULL, confidence, shortest,
        longest, min_count
    )
)

SELECT array_to_string(words, ' ') AS phrase, * EXCLUDE (conservative_log_dice, as_name)
FROM _spelled_ngrams('_phrase_ids', '_every_word')
UNION ALL BY NAME
SELECT NULL AS phrase WHERE NOT _valid_lengths(shortest, longest);
