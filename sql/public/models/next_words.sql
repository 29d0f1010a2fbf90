-- A model's probability for each word after `context`, best first: word, p. `model` names a relation
-- that holds interpolated_model or katz_model. Begin the context with <s>, or leave it empty, for a sentence's start.
CREATE OR REPLACE MACRO next_words(model, context := '') AS TABLE
WITH _next_model AS MATERIALIZED (
    SELECT * FROM query_table(model)
),

_continuations AS (
    SELECT list_concat(list_slice(_split_phrase(coalesce(nullif(trim(context), ''), '<s>')), -7, -1), words) AS words
    FROM _next_model AS entry
    WHERE len(entry.words) = 1 AND entry.words <> ['<s>']
)

SELECT words[-1] AS word, p
FROM _predicted('_next_model', '_continuations')
-- Parallel sums differ in their last digits, which must not order a tie.
ORDER BY p::FLOAT DESC, word = '<unk>', word;
