-- One row per word of a _word_list and context that it is drawn to: id, `context` (another id), its `place` from -2 to
-- 2, and `weight`. That is their PMI, discounted where it rests on few sightings (Pantel and Lin 2002).
CREATE OR REPLACE MACRO _context_vectors(ids, lexicon, listed) AS TABLE
WITH _listed_ids AS MATERIALIZED (SELECT * FROM _renumbering(lexicon, listed)),

-- A rare word is no gap: its two neighbours are contexts of each other.
_in_order AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, coalesce(new_id, 0) AS word
    FROM query_table(ids)
    LEFT JOIN _listed_ids USING (id)
),

_placed_pairs AS (
    SELECT w1, later, distance, count(*) AS n12
    FROM (
        SELECT w1, distance, if(distance = 1, w2, w3) AS later
        FROM _runs('_in_order', 3)
        CROSS JOIN (VALUES (1::TINYINT), (2::TINYINT)) AS places (distance)
    )
    WHERE w1 > 0 AND later > 0
    GROUP BY w1, later, distance
),

_weighted AS MATERIALIZED (
    SELECT
        w1,
        later,
        distance,
        pmi(n12, one.freq, other.freq, (SELECT sum(freq)::BIGINT FROM query_table(lexicon)))
        * n12 / (n12 + 1) * least(one.freq, other.freq) / (least(one.freq, other.freq) + 1) AS weight
    FROM _streamed('_placed_pairs')
    INNER JOIN query_table(listed) AS one ON w1 = one.id
    INNER JOIN query_table(listed) AS other ON later = other.id
)

SELECT w1 AS id, later AS context, distance AS place, weight FROM _weighted WHERE weight > 0
UNION ALL
SELECT later AS id, w1 AS context, -distance AS place, weight FROM _weighted WHERE weight > 0;
