-- `window_collocations`, sure to hold each pair whose conservative MI is `lowest` or more.
CREATE OR REPLACE MACRO _window_collocations(span, source, confidence, lowest) AS TABLE
WITH _window_words AS MATERIALIZED (
    SELECT * FROM _window_margins(source, _valid_span(span))
),

_window_size AS MATERIALIZED (
    SELECT sum(n1)::BIGINT AS n FROM _window_words
),

_either_margin AS (
    SELECT unnest([n1, n2]) AS freq FROM _window_words
),

_promising_margins AS MATERIALIZED (
    SELECT * FROM _reaching('_either_margin', (SELECT _window_size.n FROM _window_size), confidence, lowest)
),

_first_words AS MATERIALIZED (
    SELECT * FROM _window_words WHERE n1 IN (SELECT freq FROM _promising_margins)
),

_second_words AS MATERIALIZED (
    SELECT * FROM _window_words WHERE n2 IN (SELECT freq FROM _promising_margins)
),

_reached AS (
    SELECT doc_id, sentence_id, word, position + unnest(range(1, _valid_span(span) + 1)) AS position
    FROM _numbered(source, '_first_words')
),

_window_pairs AS (
    SELECT _reached.word AS id1, later.word AS id2, count(*) AS n12, count(DISTINCT doc_id) AS docs
    FROM _reached
    INNER JOIN _numbered(source, '_second_words') AS later USING (doc_id, sentence_id, position)
    GROUP BY id1, id2
),

_window_counts AS MATERIALIZED (
    SELECT _first_words.word AS w1, _second_words.word AS w2, n12, _first_words.n1, _second_words.n2, n, docs
    FROM _window_pairs
    INNER JOIN _first_words ON _window_pairs.id1 = _first_words.id
    INNER JOIN _second_words ON _window_pairs.id2 = _second_words.id
    CROSS JOIN _window_size
)

SELECT * FROM _scored('_window_counts', confidence);
