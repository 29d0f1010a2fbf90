-- A model's probability for each word after `context`, best first: word, p. `model` names a relation
-- that holds a language_model. The context is cut and folded as by phrase_tokens, for the model's own words.
-- Begin it with <s>, or leave it empty, for a sentence's start.
-- Example: WITH model AS (FROM katz_model(2)) FROM next_words('model', 'the') LIMIT 10
CREATE OR REPLACE MACRO next_words(model, context := '') AS TABLE
-- The model is read once, for its words and the entries that any reading of the context could need.
WITH _within_reach AS MATERIALIZED (
    SELECT words, p, backoff
    FROM query_table(model)
    WHERE len(words) = 1 OR list_contains(_context_pieces(context), words[-2])
),

_words_of_model AS (
    SELECT DISTINCT words[1] AS word FROM _within_reach WHERE len(words) = 1
),

_endings_of_context AS (
    SELECT list_slice(words, unnest(range(1, len(words) + 2)), len(words)) AS ending
    FROM _typed_words([coalesce(nullif(trim(context), ''), '<s>')], '_words_of_model')
),

_bearing AS MATERIALIZED (
    SELECT
        words,
        p,
        backoff,
        list_slice(words, 1, -2) IN (SELECT ending FROM _endings_of_context) AS continues,
        words IN (SELECT ending FROM _endings_of_context) AS is_context
    FROM _within_reach
    WHERE continues OR is_context
),

-- An entry pays the back-off weight of each context that is longer than its own.
_tolls AS (
    SELECT length, list_product(list(coalesce(backoff, 1) ORDER BY len(words))) AS toll
    FROM (SELECT len(ending) + 1 AS length FROM _endings_of_context)
    LEFT JOIN _bearing ON is_context AND len(words) >= length
    GROUP BY length
),

_continuations AS (
    SELECT words[-1] AS word, arg_max(p * toll, length) AS p
    FROM _bearing
    INNER JOIN _tolls ON len(words) = length
    WHERE continues AND words[-1] <> '<s>'
    GROUP BY word
)

SELECT word, p
FROM _continuations
-- Equal probabilities can differ in their last digits, which must not order them.
ORDER BY p::FLOAT DESC, word = '<unk>', word;
