-- One row per adjacent pair in the first, third, ... witnesses of a source that `replicate` may list: its n12, n1, n2,
-- n and `witnesses` there, and its `pmi_again` in the other witnesses, which is NULL if they lack it.
CREATE OR REPLACE MACRO _halved_pairs(source, min_count, words_only, names) AS TABLE
WITH _ids_to_halve AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_halves AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY starts, doc_id) AS witness, witness % 2 = 1 AS is_ranked
    FROM _witnesses('_ids_to_halve')
    QUALIFY _applies(CASE WHEN count(*) OVER () < 2 THEN 'Replication needs two documents or passages.' END)
),

_single_words AS NOT MATERIALIZED (SELECT * FROM _ngrams_of(source, 1)),

_halved_words AS MATERIALIZED (
    SELECT w1 AS id, count(*) AS freq FROM _in_halves('_single_words', '_halves') WHERE _is_ranked GROUP BY w1
),

_whole_words AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_listed_words AS MATERIALIZED (
    SELECT id, word, half.freq, whole.freq - half.freq AS again
    FROM _halved_words AS half
    INNER JOIN _whole_words AS whole USING (id)
    WHERE half.freq >= min_count AND (NOT words_only OR is_word(word))
),

_adjacent_words AS NOT MATERIALIZED (SELECT * FROM _ngrams_of(source, 2)),

-- A pair that lies across two passages is in neither.
_halved_sightings AS NOT MATERIALIZED (SELECT * FROM _in_halves('_adjacent_words', '_halves') WHERE position < _ends),

_ranked_sightings AS NOT MATERIALIZED (
    SELECT * EXCLUDE (_is_ranked, _witness, _ends) FROM _halved_sightings WHERE _is_ranked
),

_ranked_counts AS (
    SELECT * FROM _count_sightings('_ranked_sightings', '_ids_to_halve', '_halves') WHERE freq >= min_count
),

_checking_counts AS (SELECT w1, w2, count(*) AS freq FROM _halved_sightings WHERE NOT _is_ranked GROUP BY w1, w2),

_ranked_half AS NOT MATERIALIZED (
    SELECT TRUE AS doc_is_witness, * REPLACE (_witness AS doc_id) FROM _in_halves(source, '_halves') WHERE _is_ranked
),

_named_pairs AS (SELECT word FROM names('_ranked_half', 2) WHERE _wants_names(names) IS NOT NULL)

SELECT
    pair.freq AS n12,
    x.freq AS n1,
    y.freq AS n2,
    (SELECT sum(freq)::BIGINT FROM _halved_words) AS n,
    pair.witnesses,
    pmi(
        checked.freq, x.again, y.again, (SELECT sum(freq) FROM _whole_words) - (SELECT sum(freq) FROM _halved_words)
    ) AS pmi_again
FROM _streamed('_ranked_counts') AS pair
INNER JOIN _listed_words AS x ON pair.w1 = x.id
INNER JOIN _listed_words AS y ON pair.w2 = y.id
LEFT JOIN _checking_counts AS checked ON pair.w1 = checked.w1 AND pair.w2 = checked.w2
WHERE
    _wants_names(names) IS NULL
    OR _wants_names(names) = (x.word || ' ' || y.word IN (SELECT named.word FROM _named_pairs AS named));
