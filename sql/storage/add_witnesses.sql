-- Gives _pairs_to_store their witnesses. Those of imported counts are their documents.
CREATE OR REPLACE TEMP TABLE _pairs_to_store AS
WITH _text AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, word_id, is_repeated, FALSE AS doc_is_witness FROM _tokens
),

_seen AS NOT MATERIALIZED (
    SELECT doc_id, position, word_id AS id1, lead(word_id) OVER (ORDER BY position) AS id2
    FROM _tokens
    QUALIFY lead(sentence_id) OVER (ORDER BY position) = sentence_id
),

_pieces AS MATERIALIZED (SELECT * FROM _witnesses('_text')),

_counted AS (SELECT id1, id2, witnesses FROM _count_sightings('_seen', '_text', '_pieces'))

SELECT w1, w2, n12, n1, n2, n, docs, coalesce(counted.witnesses, docs) AS witnesses
FROM _pairs_to_store
LEFT JOIN _spelled_pairs('_counted', '_words') AS counted USING (w1, w2)
ORDER BY n12 DESC, docs DESC, n2 ASC, n1 ASC;
