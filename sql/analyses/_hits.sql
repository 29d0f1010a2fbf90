-- One row per occurrence of a phrase: doc_id, sentence_id, first_position, last_position.
CREATE OR REPLACE MACRO _hits(phrase, source) AS TABLE
WITH _sought AS (
    SELECT reading, unnest(reading) AS word, unnest(range(len(reading))) AS steps
    FROM (SELECT DISTINCT unnest(_phrase_readings(phrase)) AS reading)
),

-- A filter on a constant list runs on the vocabulary, before any token is read.
_occurrences AS MATERIALIZED (
    SELECT * FROM _source(source) WHERE list_contains(flatten(_phrase_readings(phrase)), word)
),

_matches AS (
    SELECT doc_id, sentence_id, position - steps AS first_position, max(position) AS reaches
    FROM _occurrences
    INNER JOIN _sought USING (word)
    GROUP BY reading, doc_id, sentence_id, first_position
    HAVING count(*) = len(reading)
)

SELECT doc_id, sentence_id, first_position, max(reaches) AS last_position
FROM _matches
GROUP BY doc_id, sentence_id, first_position;
