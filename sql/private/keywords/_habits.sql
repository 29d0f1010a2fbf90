-- One row on how a side writes, from its lexicon and its list: whether it `is_list`, its `casing` (lower, upper or
-- mixed), and `cuts_clitics`, which is true for "do n't", false for "don't", and NULL if it has neither.
CREATE OR REPLACE MACRO _habits(lexicon, listed, applies) AS TABLE
WITH _shapes AS (
    SELECT
        bool_or(is_listed) AS is_list,
        coalesce(sum(freq) FILTER (WHERE word <> lower(word) AND word NOT SIMILAR TO 'I(''.*)?'), 0) AS with_capitals,
        coalesce(sum(freq) FILTER (WHERE word <> upper(word)), 0) AS with_small_letters,
        coalesce(sum(freq) FILTER (WHERE regexp_matches(word, '(^| )' || _clitic() || '( |$)')), 0) AS apart,
        coalesce(sum(freq) FILTER (WHERE regexp_matches(word, '\pL' || _clitic() || '( |$)')), 0) AS attached
    FROM (
        SELECT word, freq, FALSE AS is_listed FROM query_table(lexicon)
        UNION ALL
        SELECT word, freq, TRUE AS is_listed FROM query_table(listed)
    )
    WHERE applies
)

SELECT
    is_list,
    CASE
        WHEN with_capitals <= with_small_letters / 1000 THEN 'lower'
        WHEN with_small_letters <= with_capitals / 1000 THEN 'upper'
        ELSE 'mixed'
    END AS casing,
    CASE WHEN apart <> attached THEN apart > attached END AS cuts_clitics
FROM _shapes;
