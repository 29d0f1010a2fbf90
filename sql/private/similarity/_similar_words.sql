-- The rows of `similar_words`, among the words of `allowed`, which is part of the lexicon.
CREATE OR REPLACE MACRO _similar_words(node, ids, lexicon, allowed, top_n) AS TABLE
WITH _compared AS MATERIALIZED (
    SELECT * FROM _context_words(lexicon)
),

_vectors AS MATERIALIZED (
    SELECT * FROM _context_vectors(ids, lexicon, '_compared')
),

_of_node AS MATERIALIZED (
    SELECT context, place, weight AS node_weight
    FROM _vectors
    INNER JOIN (SELECT id, word AS _spelling FROM _compared) USING (id)
    WHERE _spelling = node
),

_cosines AS (
    SELECT
        id,
        sum(weight * node_weight)
        / sqrt(sum(weight * weight) * (SELECT sum(own.node_weight * own.node_weight) FROM _of_node AS own)) AS cosine
    FROM _vectors
    LEFT JOIN _of_node USING (context, place)
    GROUP BY id
),

_nearest AS MATERIALIZED (
    SELECT id, word, least(cosine, 1) AS similarity, freq
    FROM _cosines
    INNER JOIN _compared USING (id)
    SEMI JOIN query_table(allowed) USING (word)
    WHERE cosine > 0 AND word <> node
    -- Rounding keeps noise in the last bits from breaking a tie.
    ORDER BY similarity::FLOAT DESC, word
    LIMIT row_limit(top_n)
),

_shared AS (
    SELECT
        vector.id,
        format(['{} * _', '{} _', '', '_ {}', '_ * {}'][place + 3], beside.word) AS frame,
        weight * node_weight AS share
    FROM _vectors AS vector
    SEMI JOIN _nearest ON vector.id = _nearest.id
    INNER JOIN _of_node USING (context, place)
    INNER JOIN _compared AS beside ON context = beside.id
    QUALIFY row_number() OVER (PARTITION BY vector.id ORDER BY share DESC, frame) <= 5
)

SELECT word, similarity, freq, string_agg(frame, ' | ' ORDER BY share DESC, frame) AS contexts
FROM _nearest
INNER JOIN _shared USING (id)
GROUP BY word, similarity, freq
ORDER BY similarity::FLOAT DESC, word;
