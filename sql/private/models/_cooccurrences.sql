-- The counts of `window_collocations` between the words of a list, with their ids for w1 and w2. If `both_sides`,
-- each pair of tokens counts in both orders. The margins are those of all the source's words.
-- `docs` and `witnesses` are NULL unless `is_robust`, as they take most of the time.
CREATE OR REPLACE MACRO _cooccurrences(span, ids, lexicon, listed, both_sides, is_robust) AS TABLE
WITH _all_margins AS MATERIALIZED (
    SELECT word, if(both_sides, n1 + n2, n1) AS as_first, if(both_sides, n1 + n2, n2) AS as_second
    FROM _window_margins(ids, lexicon, _valid_span(span))
),

_listed_margins AS MATERIALIZED (
    SELECT id, as_first, as_second FROM query_table(listed) INNER JOIN _all_margins USING (word)
),

_listed_tokens AS MATERIALIZED (
    SELECT * FROM _numbered(ids, lexicon, listed)
),

_near_sightings AS NOT MATERIALIZED (
    SELECT
        doc_id,
        first_position AS position,
        is_repeated,
        if(both_sides, least(w1, w2), w1) AS id1,
        if(both_sides, greatest(w1, w2), w2) AS id2
    FROM _near_pairs('_listed_tokens', '_listed_tokens', 1, _valid_span(span))
),

_matrix_witnesses AS MATERIALIZED (SELECT * FROM _witnesses(ids)),

_cells AS MATERIALIZED (
    SELECT
        id1 AS w1,
        id2 AS w2,
        if(both_sides AND id1 = id2, 2, 1) * freq AS n12,
        first_word.as_first AS n1,
        second_word.as_second AS n2,
        (SELECT sum(as_first)::BIGINT FROM _all_margins) AS n,
        docs,
        witnesses
    FROM _count_sightings('_near_sightings', ids, if(is_robust, '_matrix_witnesses', NULL))
    INNER JOIN _listed_margins AS first_word ON id1 = first_word.id
    INNER JOIN _listed_margins AS second_word ON id2 = second_word.id
)

SELECT * FROM _cells
UNION ALL
SELECT w2, w1, n12, n2, n1, n, docs, witnesses FROM _cells WHERE both_sides AND w1 <> w2;
