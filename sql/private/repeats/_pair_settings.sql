-- One row per pair of a list (w1, w2) of rare words that is adjacent in some of the corpus's tokens: its count n12,
-- and its number of `settings`, which are the different runs of eight tokens that it starts, ends or is the middle of,
-- whichever are fewest. It is a quick sign of repeats, which reads only the tokens around the pairs.
CREATE OR REPLACE MACRO _pair_settings(listed, stored, is_lower_case) AS TABLE
WITH _named_words AS MATERIALIZED (
    SELECT word_id, if(is_lower_case, lower(word), word) AS spelling
    FROM _stored('_words')
    WHERE spelling IN (SELECT unnest([w1, w2]) FROM query_table(listed))
),

_named_tokens AS MATERIALIZED (
    SELECT token.position, entry.spelling
    FROM query_table(stored) AS token
    INNER JOIN _named_words AS entry USING (word_id)
),

_around_pairs AS MATERIALIZED (
    SELECT w1, w2, one.position AS starts, unnest(range(one.position - 6, one.position + 8)) AS position
    FROM query_table(listed)
    INNER JOIN _named_tokens AS one ON w1 = one.spelling
    INNER JOIN _named_tokens AS other ON one.position + 1 = other.position AND w2 = other.spelling
),

_settings AS (
    SELECT
        w1,
        w2,
        bit_xor(hash(word_id, position - starts)) FILTER (WHERE position - starts <= 1) AS ended,
        bit_xor(hash(word_id, position - starts)) FILTER (WHERE position - starts BETWEEN -3 AND 4) AS centred,
        bit_xor(hash(word_id, position - starts)) FILTER (WHERE position - starts >= 0) AS started
    FROM _around_pairs
    INNER JOIN (SELECT position, word_id FROM _stored('_tokens')) USING (position)
    GROUP BY w1, w2, starts
)

SELECT
    w1,
    w2,
    count(*) AS n12,
    least(count(DISTINCT ended), count(DISTINCT centred), count(DISTINCT started)) AS settings
FROM _settings
GROUP BY w1, w2;
