-- How far apart the documents are in their words.
-- One row per pair of documents, or of the parts of `groups`, the most alike first: a, b, distance, shared_words,
-- a_words, b_words. `distance` is Cosine Delta: one minus the cosine of their `text_profiles`. `shared_words` bring
-- them closest, and `a_words` and `b_words` set them furthest apart, each by being commoner in that text.
-- Given `nearest`, each text is the `a` of so many rows, with its nearest others. Past 200 texts, that is 5 by default.
-- Example: FROM distances(top_n := 20)
CREATE OR REPLACE MACRO distances(
    source := 'lower_ids', groups := NULL, size := 2000, nearest := NULL, top_n := 0
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_commonest AS MATERIALIZED (SELECT * FROM _style_words('_source_lexicon', size)),

_profiled AS MATERIALIZED (SELECT * FROM _profiles('_source_ids', '_source_lexicon', '_commonest', groups)),

_few_texts AS MATERIALIZED (SELECT number FROM _profiled QUALIFY nearest IS NULL AND count(*) OVER () <= 200),

_many_texts AS (SELECT * FROM _profiled ANTI JOIN _few_texts USING (number)),

_paired_texts AS (
    SELECT one.number AS a, other.number AS b
    FROM _few_texts AS one
    INNER JOIN _few_texts AS other ON one.number < other.number
    UNION ALL
    SELECT a, b FROM _nearest('_many_texts', coalesce(nearest::BIGINT, 5))
),

_closest AS MATERIALIZED (
    -- Where all the texts are copies, their profiles are zeros and have no cosine.
    SELECT
        a, b,
        if(one.profile = other.profile, 0, greatest(1 - list_inner_product(one.profile, other.profile), 0)) AS distance
    FROM _paired_texts
    INNER JOIN _profiled AS one ON a = one.number
    INNER JOIN _profiled AS other ON b = other.number
    ORDER BY round(distance, 9), a, b
    LIMIT row_limit(top_n, 0)
),

_word_scores AS (
    SELECT a, b, unnest(one.profile) AS x, unnest(other.profile) AS y, generate_subscripts(one.profile, 1) AS id
    FROM _closest
    INNER JOIN _profiled AS one ON a = one.number
    INNER JOIN _profiled AS other ON b = other.number
),

-- Of words that count alike, the commoner comes first.
_deciding_ids AS (
    SELECT
        a,
        b,
        arg_max(id, x * y - id * 1e-13, 5) FILTER (WHERE x > 0 AND y > 0) AS shared_ids,
        arg_max(id, x - y - id * 1e-13, 5) FILTER (WHERE x - y > 1e-9) AS a_ids,
        arg_max(id, y - x - id * 1e-13, 5) FILTER (WHERE y - x > 1e-9) AS b_ids
    FROM _word_scores
    GROUP BY a, b
)

SELECT
    one.part AS a,
    other.part AS b,
    distance,
    array_to_string(list_select(spellings, shared_ids), ', ') AS shared_words,
    array_to_string(list_select(spellings, a_ids), ', ') AS a_words,
    array_to_string(list_select(spellings, b_ids), ', ') AS b_words
FROM _closest
INNER JOIN _deciding_ids USING (a, b)
INNER JOIN _profiled AS one ON _closest.a = one.number
INNER JOIN _profiled AS other ON _closest.b = other.number
CROSS JOIN (SELECT list(word ORDER BY id) AS spellings FROM _commonest)
ORDER BY round(distance, 9), one.number, other.number;
