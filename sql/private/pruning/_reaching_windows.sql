-- The _window_pairs, but for some of those that cannot score `lowest` by a measure.
CREATE OR REPLACE MACRO _reaching_windows(ids, lexicon, span, measure, confidence, lowest) AS TABLE
WITH _window_words AS MATERIALIZED (
    SELECT * FROM _window_margins(ids, lexicon, span)
),

_either_margin AS (
    SELECT unnest([n1, n2]) AS freq FROM _window_words
),

_promising_margins AS MATERIALIZED (
    SELECT * FROM _reaching('_either_margin', (SELECT sum(n1) FROM _window_words), measure, confidence, lowest)
),

_first_words AS MATERIALIZED (
    SELECT * FROM _window_words WHERE n1 IN (SELECT freq FROM _promising_margins)
),

_second_words AS MATERIALIZED (
    SELECT * FROM _window_words WHERE n2 IN (SELECT freq FROM _promising_margins)
)

SELECT *
FROM _window_pairs(ids, lexicon, span, '_window_words', '_first_words', '_second_words')
-- In one document, a pair has no robust score.
WHERE docs > 1 OR measure <> 'robust_mi' OR lowest = '-infinity'::DOUBLE;
