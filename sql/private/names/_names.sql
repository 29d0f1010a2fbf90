-- The rows of `names`, from some `name_tokens`.
CREATE OR REPLACE MACRO _names(ids, lexicon, marked, ngram, min_count) AS TABLE
WITH _possible_words AS (
    SELECT * FROM query_table(lexicon) WHERE freq >= min_count AND _valid_ngram(ngram)
),

_words_of_names AS MATERIALIZED (
    SELECT * FROM _word_list('_possible_words')
),

_ids_of_names AS NOT MATERIALIZED (
    SELECT * FROM _numbered(ids, lexicon, '_words_of_names')
),

_reaching_a_name AS (
    SELECT DISTINCT doc_id, sentence_id, position - steps AS position, TRUE AS reaches
    FROM query_table(marked), range(ngram) AS back (steps)
),

_single_names AS (
    SELECT word AS id, count(*) AS as_name
    FROM _ids_of_names
    SEMI JOIN query_table(marked) USING (doc_id, sentence_id, position)
    GROUP BY word
),

_longer_names AS MATERIALIZED (
    SELECT _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS run, count(*) AS freq, count(reaches) AS as_name
    FROM _ngrams('_ids_of_names', ngram)
    LEFT JOIN _reaching_a_name USING (doc_id, sentence_id, position)
    WHERE ngram > 1
    GROUP BY w1, w2, w3, w4, w5, w6, w7, w8
    HAVING count(*) >= min_count AND _is_name(count(reaches), count(*))
)

SELECT word, freq, as_name
FROM _single_names
INNER JOIN _words_of_names USING (id)
WHERE ngram = 1 AND _is_name(as_name, freq)
UNION ALL
SELECT array_to_string(words, ' ') AS word, freq, as_name
FROM _spelled_ngrams('_longer_names', '_words_of_names')
WHERE ngram > 1;
