-- The rows of a relation whose `word`, which may be a phrase, has only words that are _is_listed.
CREATE OR REPLACE MACRO _listed_items(items, is_phrase, words_only, stop_words) AS TABLE
WITH _listed_words AS (
    SELECT * FROM query_table(items) WHERE _is_listed(word, words_only, stop_words)
),

_of_words AS MATERIALIZED (
    SELECT * FROM query_table(items) WHERE NOT (words_only AND regexp_matches(word, '(^| )[^\pL ]+( |$)'))
),

_listed_phrases AS (
    SELECT *
    FROM _of_words
    ANTI JOIN (
        SELECT word
        FROM (SELECT word, unnest(string_split(word, ' ')) AS piece FROM _of_words WHERE len(stop_words::VARCHAR[]) > 0)
        WHERE NOT _is_listed(piece, FALSE, stop_words)
    ) USING (word)
)

SELECT * FROM query_table(if(is_phrase, '_listed_phrases', '_listed_words'));
