-- The _part_sums of the terms of `ngram` words, with `word` for their id, and the same sums over all parts. With a
-- `min_count` of 0, a part also has rows for the terms that it lacks.
CREATE OR REPLACE MACRO _group_tallies(ids, lexicon, parted, ngram, min_count) AS TABLE
WITH _tallied_words AS MATERIALIZED (SELECT * FROM _word_list(lexicon) WHERE freq >= min_count AND ngram = 1),

_tallied_ids AS NOT MATERIALIZED (SELECT * FROM _numbered(ids, lexicon, '_tallied_words')),

_tallied_text AS NOT MATERIALIZED (SELECT * FROM _spelled(ids, lexicon)),

_tallied_phrases AS NOT MATERIALIZED (SELECT * FROM _ngrams_as_words('_tallied_text', ngram)),

_in_parts AS MATERIALIZED (
    SELECT entry.word, summed.* EXCLUDE (id)
    FROM _part_sums('_tallied_ids', parted) AS summed
    INNER JOIN _tallied_words AS entry USING (id)
    WHERE ngram = 1
    UNION ALL
    SELECT * FROM _part_sums('_tallied_phrases', parted) WHERE ngram > 1 AND _valid_ngram(ngram)
),

_in_all_parts AS MATERIALIZED (
    SELECT
        word,
        sum(freq)::BIGINT AS all_freq,
        sum(docs)::BIGINT AS all_docs,
        sum(squares) AS all_squares,
        sum(products) AS all_products
    FROM _in_parts
    GROUP BY word
),

_lacking AS (
    SELECT word, part_number, 0 AS freq, 0 AS docs, 0 AS squares, 0 AS products
    FROM _in_all_parts
    CROSS JOIN (SELECT DISTINCT part_number FROM query_table(parted))
    ANTI JOIN _in_parts USING (word, part_number)
    WHERE min_count = 0
)

SELECT *
FROM (
    SELECT * FROM _in_parts WHERE freq >= min_count
    UNION ALL
    SELECT * FROM _lacking
)
INNER JOIN _in_all_parts USING (word);
