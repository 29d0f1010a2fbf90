-- The pairs of any source, scored or ranked.
-- One row per pair of words of a source: w1, w2, n12, n1, n2, n, docs, expected, each measure, and witnesses.
-- The words are adjacent. n1 and n2 are then their frequencies, and n is the number of tokens. Or w2 comes up to `span`
-- tokens after w1, or they have the tags `first_pos` and `second_pos`, or w1 is the head of w2 in a `relation`. The
-- margins are then sums over these pairs.
-- Given a `top_n` (0 for all), it is the ranking of the command `top`, as `best_pairs` describes it, and far faster.
-- `names` may be 'hide' or 'only' there.
-- Example: FROM collocations('lower_ids', top_n := 20)
CREATE OR REPLACE MACRO collocations(
    source := 'tokens', confidence := 0.99, span := NULL, first_pos := NULL, second_pos := NULL, relation := NULL,
    top_n := NULL, measure := NULL, min_count := 1, min_docs := 1, words_only := TRUE, stop_words := [], names := NULL
) AS TABLE
WITH _counted_pairs AS MATERIALIZED (
    SELECT * FROM _all_pairs(source, _pair_kind(span, first_pos, second_pos, relation))
),

-- The whole corpus has its adjacent pairs stored, and at 0.99 their bounds too.
_every_count AS NOT MATERIALIZED (
    SELECT w1, w2, n12, n1, n2, n, docs, witnesses
    FROM _stored_or(
        source, '_pairs', '_counted_pairs', applies := coalesce(span::VARCHAR, first_pos, second_pos, relation) IS NULL
    )
),

_solved_pairs AS (SELECT * FROM _bounded('_every_count', confidence)),

_bounded_pairs AS (
    SELECT *
    FROM _stored_or(
        source, '_pairs', '_solved_pairs',
        applies := coalesce(span::VARCHAR, first_pos, second_pos, relation) IS NULL
        AND confidence IS NOT DISTINCT FROM 0.99
    )
),

_every_pair AS (SELECT * EXCLUDE (witnesses), witnesses FROM _with_measures('_bounded_pairs')),

_leaders AS (
    SELECT *
    FROM _leaders_of(
        source, _pair_kind(span, first_pos, second_pos, relation), measure, confidence, top_n, min_count, min_docs,
        words_only, stop_words, names
    )
),

_ranked_pairs AS (SELECT * FROM _as_ranking('_leaders', measure, confidence, top_n))

SELECT * FROM query_table(if(top_n IS NULL, '_every_pair', '_ranked_pairs'));
