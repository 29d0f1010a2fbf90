-- One row per term of some _term_sightings that is no fragment: an `id`, term, its commonest spelling as `word`, all
-- its `forms` in lower case, and freq.
CREATE OR REPLACE MACRO _term_candidates(sightings, min_count, names, stop_words) AS TABLE
WITH _frequent_terms AS MATERIALIZED (
    SELECT term, count(*) AS freq, count(earlier) AS after_others, count(later) AS before_others
    FROM query_table(sightings)
    GROUP BY term
    HAVING
        freq >= min_count
        AND _is_wanted(count_if(is_marked), freq, names)
        -- What mostly follows a number is a unit, such as "mln dlrs".
        AND count_if(is_doubtful) < 0.8 * freq
        -- A single word that hardly ever stands alone, such as "coefficient", is a fragment.
        AND (contains(term, ' ') OR after_others < 0.9 * freq)
),

-- So is any term that is mostly part of one longer term.
_fragments AS (
    SELECT term
    FROM _streamed(sightings)
    INNER JOIN (SELECT * FROM _frequent_terms WHERE greatest(after_others, before_others) >= 0.8 * freq) USING (term)
    GROUP BY GROUPING SETS ((term, freq, earlier), (term, freq, later))
    HAVING coalesce(earlier, later) IS NOT NULL AND count(*) >= 0.8 * freq
),

_whole_terms AS MATERIALIZED (SELECT term FROM _frequent_terms ANTI JOIN _fragments USING (term)),

_spelled_terms AS (
    SELECT
        term,
        -- Of two that are as common, the one in lower case comes last.
        arg_max(spelling, (uses, -length(spelling), spelling)) AS commonest,
        -- A stop word may link two nouns.
        regexp_replace(
            commonest, ' (of|à|aux?|d[aeiou]s?|de[gl]?l?[aeios]?|d''|dell'')( (l[aeo]s?|l''|el|une?|una))? ', ' ', 'g'
        ) AS word,
        list(fold_case(spelling)) AS forms,
        sum(uses)::BIGINT AS freq
    FROM (
        SELECT term, spelling, count(*) AS uses
        FROM _streamed(sightings)
        SEMI JOIN _whole_terms USING (term)
        GROUP BY term, spelling
    )
    GROUP BY term
)

SELECT (row_number() OVER ())::INTEGER AS id, term, commonest AS word, list_distinct(forms || [term]) AS forms, freq
FROM _listed_items('_spelled_terms', TRUE, FALSE, stop_words);
