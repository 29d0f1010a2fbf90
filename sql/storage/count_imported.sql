-- Builds the vocabulary and _pairs_to_store from imported counts. The margins of a pair are its own if it has any,
-- or else from the frequency list if there is one, or else sums over the pairs.
CREATE OR REPLACE TABLE _words AS
SELECT
    (row_number() OVER (ORDER BY word))::INTEGER AS word_id,
    word,
    sum(freq) FILTER (WHERE is_listed)::BIGINT AS freq,
    sum(docs) FILTER (WHERE is_listed)::BIGINT AS docs
FROM (SELECT unnest(words) AS word, freq, docs, len(words) = 1 AS is_listed FROM _imported WHERE freq > 0)
GROUP BY word;

CREATE TEMP TABLE _pairs_to_store AS
WITH _given AS (
    SELECT
        words[1] AS w1,
        words[2] AS w2,
        sum(freq)::BIGINT AS n12,
        sum(docs)::BIGINT AS docs,
        sum(docs)::BIGINT AS witnesses,
        { 'n1': max(n1), 'n2': max(n2), 'n': max(n) } AS own
    FROM _imported
    WHERE len(words) = 2 AND freq > 0
    GROUP BY w1, w2
),

_listed AS (
    SELECT sum(freq)::BIGINT AS n FROM _words
)

SELECT
    _given.w1,
    _given.w2,
    _given.n12,
    coalesce(own.n1, if(_listed.n IS NULL, summed.n1, coalesce(first_word.freq, 0))) AS n1,
    coalesce(own.n2, if(_listed.n IS NULL, summed.n2, coalesce(second_word.freq, 0))) AS n2,
    coalesce(own.n, _listed.n, summed.n) AS n,
    _given.docs,
    _given.docs AS witnesses
FROM _given
INNER JOIN _with_summed_margins('_given') AS summed USING (w1, w2)
INNER JOIN _words AS first_word ON _given.w1 = first_word.word
INNER JOIN _words AS second_word ON _given.w2 = second_word.word
CROSS JOIN _listed;
