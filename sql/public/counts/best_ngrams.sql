-- The `top_n` most frequent n-grams of a source, in order: phrase, freq, docs. It is far faster than sorting
-- `ngram_counts`, as it counts only the n-grams whose words are all frequent enough.
CREATE OR REPLACE MACRO best_ngrams(ngram := 3, source := 'tokens', top_n := 40) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_all_words AS MATERIALIZED (
    SELECT * FROM _word_list('_source_lexicon')
),

-- A first guess at the count of the last n-gram. No n-gram is more frequent than its rarest word.
_guess AS MATERIALIZED (
    SELECT CASE WHEN row_limit(top_n) IS NULL THEN 0 ELSE sum(freq) // 20000 END AS lowest FROM _all_words
),

_frequent_words AS (
    SELECT _all_words.* FROM _all_words, _guess WHERE freq >= lowest
),

_first_search AS MATERIALIZED (
    SELECT * FROM _most_frequent_ngrams('_source_ids', '_source_lexicon', '_frequent_words', ngram, top_n)
),

_outcome AS MATERIALIZED (
    SELECT
        CASE WHEN count(*) >= top_n THEN min(freq) ELSE 1 END AS reached,
        reached >= (SELECT lowest FROM _guess) AS is_complete
    FROM _first_search
),

_further_words AS (
    SELECT _all_words.* FROM _all_words, _outcome WHERE freq >= reached AND NOT is_complete
),

_best_ids AS MATERIALIZED (
    SELECT _first_search.* FROM _first_search, _outcome WHERE is_complete
    UNION ALL
    SELECT * FROM _most_frequent_ngrams('_source_ids', '_source_lexicon', '_further_words', ngram, top_n)
)

SELECT array_to_string(words, ' ') AS phrase, freq, docs
FROM (
    SELECT * FROM _spelled_ngrams('_best_ids', '_all_words')
    UNION ALL
    SELECT * FROM _imported_ngrams(source) WHERE len(words) = ngram AND freq > 0
    UNION ALL
    SELECT NULL AS words, NULL AS freq, NULL AS docs WHERE NOT _valid_ngram(ngram)
)
ORDER BY freq DESC, phrase
LIMIT row_limit(top_n);
