-- The ngram_probabilities of a list of typed `phrases`, seen or not, each among the n-grams of its own length.
-- One row per phrase, in their order: words, r, p, in_vocabulary. `words` are its phrase_tokens.
-- Given `ngram`, a phrase of another length is refused.
-- Example: FROM phrase_probabilities(['same time', 'time same'])
CREATE OR REPLACE MACRO phrase_probabilities(
    phrases, method := 'simple_good_turing', source := 'tokens', bins := NULL, alpha := 0.5, ngram := NULL
) AS TABLE
WITH _typed_phrases AS MATERIALIZED (
    SELECT *
    FROM phrase_tokens(phrases, source)
    WHERE _valid_ngram(len(words)) AND _applies(
        CASE
            WHEN len(words) <> ngram
                THEN format(
                    'The phrase ''{}'' does not have {} word{}. Leave out ngram.',
                    array_to_string(words, ' '), ngram, if(ngram = 1, '', 's')
                )
            ELSE _method_objection(method, len(words))
        END
    )
),

_of_every_length AS (
    SELECT * FROM _phrases_of_length('_typed_phrases', 1, _may_have_length(phrases, 1), method, source, bins, alpha)
    UNION ALL
    SELECT * FROM _phrases_of_length('_typed_phrases', 2, _may_have_length(phrases, 2), method, source, bins, alpha)
    UNION ALL
    SELECT * FROM _phrases_of_length('_typed_phrases', 3, _may_have_length(phrases, 3), method, source, bins, alpha)
    UNION ALL
    SELECT * FROM _phrases_of_length('_typed_phrases', 4, _may_have_length(phrases, 4), method, source, bins, alpha)
    UNION ALL
    SELECT * FROM _phrases_of_length('_typed_phrases', 5, _may_have_length(phrases, 5), method, source, bins, alpha)
    UNION ALL
    SELECT * FROM _phrases_of_length('_typed_phrases', 6, _may_have_length(phrases, 6), method, source, bins, alpha)
    UNION ALL
    SELECT * FROM _phrases_of_length('_typed_phrases', 7, _may_have_length(phrases, 7), method, source, bins, alpha)
    UNION ALL
    SELECT * FROM _phrases_of_length('_typed_phrases', 8, _may_have_length(phrases, 8), method, source, bins, alpha)
)

SELECT words, r, p, in_vocabulary FROM _typed_phrases LEFT JOIN _of_every_length USING (words) ORDER BY place;
