-- One row per pair of one of the `firsts` and, up to `span` tokens later, one of the `seconds`: w1, w2, n12, n1, n2, n,
-- docs. Those two are parts of `margins`, which has the _window_margins.
CREATE OR REPLACE MACRO _window_pairs(ids, lexicon, span, margins, firsts, seconds) AS TABLE
WITH _first_tokens AS (
    SELECT * FROM _numbered(ids, lexicon, firsts)
),

_second_tokens AS (
    SELECT * FROM _numbered(ids, lexicon, seconds)
),

_per_document AS (
    SELECT w1, w2, doc_id, count(*) AS k
    FROM _near_pairs('_first_tokens', '_second_tokens', 1, span)
    GROUP BY w1, w2, doc_id
),

_in_windows AS (
    SELECT w1, w2, sum(k)::BIGINT AS n12, count(doc_id) AS docs FROM _per_document GROUP BY w1, w2
)

SELECT
    first_word.word AS w1,
    second_word.word AS w2,
    n12,
    first_word.n1,
    second_word.n2,
    (SELECT sum(every.n1)::BIGINT FROM query_table(margins) AS every) AS n,
    docs
FROM _in_windows
INNER JOIN query_table(firsts) AS first_word ON _in_windows.w1 = first_word.id
INNER JOIN query_table(seconds) AS second_word ON _in_windows.w2 = second_word.id;
