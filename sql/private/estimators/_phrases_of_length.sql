-- The ngram_probabilities of the `typed` phrase_tokens that have `length` words. Unless it `is_possible` that some do,
-- the source is not read. If none does after all, neither `method` nor `bins` is refused for that length.
CREATE OR REPLACE MACRO _phrases_of_length(typed, length, is_possible, method, source, bins, alpha) AS TABLE
WITH _this_long AS (
    SELECT words FROM query_table(typed) WHERE len(words) = length
),

_estimated_phrases AS (
    SELECT *
    FROM ngram_probabilities(method, length, source, '_this_long', (SELECT max(bins) FROM _this_long), alpha)
),

_no_phrases AS (
    SELECT NULL::VARCHAR[] AS words, NULL::BIGINT AS r, NULL::DOUBLE AS p, NULL::BOOLEAN AS in_vocabulary WHERE FALSE
)

SELECT * FROM query_table(
    if(is_possible AND _method_objection(method, length) IS NULL, '_estimated_phrases', '_no_phrases')
);
