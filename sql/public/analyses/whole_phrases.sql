-- The `top_n` best rows of `keywords` or `group_keywords` for several lengths, in `scores`, without those that only
-- repeat others. `hits` are their `ngram_hits` in the target, and `groups` is as for `frequency`. A row is left out if
-- 80% of its hits lie inside those of a longer one. Of the rest, one is left out if it only adds some of the 30
-- commonest words of the `reference` to another, or if most of its hits overlap one end of a better one's.
-- Example: WITH one AS (FROM lower_ids WHERE doc_id = 1), rest AS (FROM lower_ids WHERE doc_id > 1),
--     scores AS (FROM keywords('one', 'rest', top_n := 20)), items AS (SELECT list(word) AS words FROM scores),
--     hits AS (FROM ngram_hits((SELECT words FROM items), 1, 'one')) FROM whole_phrases('scores', 'hits', 'rest')
CREATE OR REPLACE MACRO whole_phrases(scores, hits, reference, groups := NULL, measure := NULL, top_n := 40) AS TABLE
WITH _in_parts AS (
    SELECT *, dense_rank() OVER (ORDER BY alphabetical(part), part) AS part_number
    FROM (
        SELECT * FROM query_table(scores)
        UNION ALL BY NAME
        SELECT NULL AS part WHERE FALSE
    )
),

_key_phrases AS MATERIALIZED (SELECT * FROM _best_keywords('_in_parts', measure, 0, 1)),

_phrase_tokens AS MATERIALIZED (
    SELECT
        part_number, standing, freq, supported, doc_id, first_position, last_position,
        unnest(range(first_position, last_position + 1)) AS position
    FROM (SELECT * FROM query_table(hits) LEFT JOIN _or_no_parts(groups) USING (doc_id)) AS hit
    INNER JOIN _key_phrases AS phrase ON hit.item = phrase.word AND hit.part IS NOT DISTINCT FROM phrase.part
),

_overlaps AS MATERIALIZED (
    SELECT
        part_number,
        one.standing,
        other.standing AS rival,
        count(DISTINCT row(doc_id, one.first_position)) / any_value(one.freq) AS share,
        bool_and(other.first_position <= one.first_position AND one.last_position <= other.last_position) AS is_inside,
        bool_and(one.first_position <= other.first_position AND other.last_position <= one.last_position) AS is_around
    FROM _phrase_tokens AS one
    INNER JOIN _phrase_tokens AS other USING (part_number, doc_id, position)
    WHERE
        position = greatest(one.first_position, other.first_position) AND one.standing <> other.standing
        AND other.supported >= one.supported
    GROUP BY part_number, one.standing, other.standing
),

_fragments AS MATERIALIZED (SELECT part_number, standing FROM _overlaps WHERE is_inside AND share >= 0.8),

_commonest AS (SELECT word FROM _common_words_of(reference) ORDER BY freq DESC, word LIMIT 30),

_cores AS MATERIALIZED (
    SELECT
        part_number, standing,
        list_filter(string_split(fold_case(word), ' '), lambda piece: NOT list_contains(padding, piece)) AS core
    FROM _key_phrases, (SELECT list(word) AS padding FROM _commonest)
),

_rivals AS (
    SELECT part_number, standing AS rival, core AS rival_core
    FROM _cores
    ANTI JOIN _fragments USING (part_number, standing)
),

_echoes AS (
    SELECT part_number, standing
    FROM _overlaps
    INNER JOIN _cores USING (part_number, standing)
    INNER JOIN _rivals USING (part_number, rival)
    WHERE if(is_around, core = rival_core, NOT is_inside AND share > 0.5 AND rival < standing)
),

_whole_phrases AS (
    SELECT * EXCLUDE (standing)
    FROM _key_phrases
    ANTI JOIN _fragments USING (part_number, standing)
    ANTI JOIN _echoes USING (part_number, standing)
),

_with_parts AS (
    SELECT * EXCLUDE (part_number, standing)
    FROM _best_keywords('_whole_phrases', measure, top_n, 1)
    ORDER BY part_number, standing
),

_without_parts AS (SELECT * EXCLUDE (part) FROM _with_parts)

SELECT * FROM query_table(if(groups IS NULL, '_without_parts', '_with_parts'));
