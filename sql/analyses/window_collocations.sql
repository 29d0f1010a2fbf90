-- One row per pair in which w2 comes up to `span` tokens after w1 in a sentence, with the columns of `collocations`.
-- The margins are sums over these pairs.
CREATE OR REPLACE MACRO window_collocations(span := 5, source := 'tokens', confidence := 0.99) AS TABLE
WITH _reaching AS (
    SELECT doc_id, sentence_id, word, position + unnest(range(1, _valid_span(span) + 1)) AS position
    FROM _source(source)
),

_window_pairs AS (
    SELECT _reaching.word AS w1, reached.word AS w2, count(*) AS n12, count(DISTINCT doc_id) AS docs
    FROM _reaching
    INNER JOIN _source(source) AS reached USING (doc_id, sentence_id, position)
    GROUP BY w1, w2
)

SELECT * FROM score_pairs('_window_pairs', confidence);
