-- One row per relation and collocate of either of two lemmas: relation, collocate, n12, versus_n12,
-- conservative_log_ratio, prefers. The ratio compares how often each lemma has the collocate, for its own frequency.
-- `prefers` is the lemma that it favours, or "cannot tell" if its interval spans 0. Each relation keeps the `top_n`
-- collocates that differ most, or all for 0. The minimums are for both lemmas together. `names` may be 'hide' or
-- 'only', for the collocates.
CREATE OR REPLACE MACRO sketch_difference(
    lemma, versus, pos := NULL, source := 'tokens', confidence := 0.99, top_n := 0, min_count := 1,
    min_docs := 1, names := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (
    SELECT * FROM _ids(source)
),

_uses AS (
    SELECT count_if(token.lemma = lemma) AS n1, count(*) AS n
    FROM _source_ids AS token
    WHERE token.lemma IN (lemma, versus) AND coalesce(token.pos, '') GLOB coalesce(pos::VARCHAR, '*')
),

_of_either AS (
    SELECT * FROM _sightings([lemma, versus], pos, '_source_ids')
),

_side_by_side AS MATERIALIZED (
    SELECT relation, collocate, count_if(word = lemma)::BIGINT AS n12, count(*) AS n2
    FROM _listed_sightings('_of_either', source, names)
    WHERE regexp_matches(collocate, '[\pL\pN]')
    GROUP BY relation, collocate
    HAVING n2 >= min_count AND count(DISTINCT doc_id) >= min_docs
),

_differences AS MATERIALIZED (
    SELECT *, conservative_log_ratio(n12, n1, n2, n, confidence) AS ratio
    FROM _side_by_side, _uses
),

_kept_differences AS (
    SELECT
        *,
        sum(n2) OVER (PARTITION BY relation) AS in_relation,
        row_number() OVER (PARTITION BY relation ORDER BY abs(ratio) DESC, n2 DESC, collocate) AS standing
    FROM _differences
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
)

SELECT
    _relation_title(kept.relation, lemma || '/' || versus) AS relation,
    collocate,
    n12,
    n2 - n12 AS versus_n12,
    ratio AS conservative_log_ratio,
    CASE WHEN ratio > 0 THEN lemma WHEN ratio < 0 THEN versus ELSE 'cannot tell' END AS prefers
FROM _kept_differences AS kept
ORDER BY in_relation DESC, kept.relation, ratio DESC, standing;
