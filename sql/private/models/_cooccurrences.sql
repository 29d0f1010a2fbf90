-- The counts of `window_collocations` between the words of a lexicon, with their ids for w1 and w2. If `both_sides`,
-- each pair of tokens counts in both orders. The margins are those of all the source's words.
CREATE OR REPLACE MACRO _cooccurrences(span, source, lexicon, both_sides) AS TABLE
WITH _all_margins AS MATERIALIZED (
    SELECT word, if(both_sides, n1 + n2, n1) AS as_first, if(both_sides, n1 + n2, n2) AS as_second
    FROM _window_margins(source, _valid_span(span))
),

_listed_margins AS MATERIALIZED (
    SELECT id, as_first, as_second FROM query_table(lexicon) INNER JOIN _all_margins USING (word)
),

_listed_tokens AS MATERIALIZED (
    SELECT * FROM _numbered(source, lexicon)
),

_near AS MATERIALIZED (
    SELECT
        if(both_sides, least(earlier.word, later.word), earlier.word) AS id1,
        if(both_sides, greatest(earlier.word, later.word), later.word) AS id2,
        count(*) AS times,
        count(DISTINCT doc_id) AS docs
    FROM (
        SELECT doc_id, sentence_id, word, position + unnest(range(1, _valid_span(span) + 1)) AS position
        FROM _listed_tokens
    ) AS earlier
    INNER JOIN _listed_tokens AS later USING (doc_id, sentence_id, position)
    GROUP BY id1, id2
),

_cells AS (
    SELECT id1 AS w1, id2 AS w2, if(both_sides AND id1 = id2, 2, 1) * times AS n12, docs FROM _near
    UNION ALL
    SELECT id2 AS w1, id1 AS w2, times AS n12, docs FROM _near WHERE both_sides AND id1 <> id2
)

SELECT
    w1,
    w2,
    n12,
    first_word.as_first AS n1,
    second_word.as_second AS n2,
    (SELECT sum(as_first)::BIGINT FROM _all_margins) AS n,
    docs
FROM _cells
INNER JOIN _listed_margins AS first_word ON w1 = first_word.id
INNER JOIN _listed_margins AS second_word ON w2 = second_word.id;
