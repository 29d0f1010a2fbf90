-- One row per candidate sentence: `place`, and the `flaws` that would keep it out of a dictionary, after GDEX
-- (Kilgarriff et al. 2008). A candidate has a distinct `place`, doc_id, and the positions where it `starts` and `ends`.
CREATE OR REPLACE MACRO _example_flaws(candidates, ids, lexicon) AS TABLE
WITH _candidate_places AS MATERIALIZED (
    SELECT place, doc_id, starts, ends, unnest(range(starts, ends + 1)) AS position FROM query_table(candidates)
),

_candidate_ids AS MATERIALIZED (
    SELECT _candidate_places.*, id, form::VARCHAR AS form, pos::VARCHAR AS tag
    FROM (
        SELECT * FROM query_table(ids)
        UNION ALL BY NAME
        SELECT NULL AS pos WHERE FALSE
    )
    INNER JOIN _candidate_places USING (doc_id, position)
),

_candidate_words AS (
    SELECT
        place,
        starts,
        ends,
        position,
        coalesce(form, word) AS written,
        position = min(position) FILTER (WHERE is_word(written)) OVER (PARTITION BY place) AS is_first,
        tag,
        -- In lower case, a word's other spellings have no count, and pass as common.
        (SELECT count(*) FROM query_table(ids)) / freq AS rarity
    FROM _candidate_ids
    INNER JOIN query_table(lexicon) USING (id)
)

SELECT
    place,
    _length_flaw(count(*))
    -- Not whole: it has a gap, starts in lower case, has no full stop, leaves a quotation or a bracket open, or has no
    -- verb by the tags of UD, Penn or Brown.
    + 30 * (count(*) <= max(ends - starts))::INTEGER
    + 30 * count(*) FILTER (WHERE is_first AND regexp_matches(written, '^\p{Ll}'))
    + 30 * (count(*) FILTER (WHERE position >= ends - 1 AND regexp_matches(written, '[.!?。！？؟।]$')) = 0)::INTEGER
    + 15 * (count(*) FILTER (WHERE regexp_matches(written, '^(``|''''|["“”„«»()\[\]])$')) % 2)
    + 15 * (
        count(*) FILTER (WHERE regexp_matches(lower(tag), '^(verb|aux|md|(vb|be|hv|do)[dmprz]*)\b')) = 0
    )::INTEGER
    -- It leans on another sentence. Only English words for that are known.
    + 10 * count(*) FILTER (
        WHERE regexp_matches(
            lower(written), '^(s?he|him|his|hers?|its?|they|them|theirs?|this|these|those|such|latter)([''’]\pL+)?$'
        )
    )
    + 6 * count(*) FILTER (
        WHERE is_first AND regexp_full_match(
            lower(written),
            'and|but|or|nor|so|yet|that|then|thus|hence|also|here|however|therefore|moreover|furthermore|instead|both'
        )
    )
    -- Names, numbers and symbols, and a point for each tenfold that a word is rarer than one in 10,000.
    + count(*) FILTER (WHERE NOT is_first AND regexp_matches(written, '^\p{Lu}.'))
    + 2 * count(*) FILTER (WHERE regexp_matches(written, '[^\pL\pM,.!?''’。，、-]|--'))
    + sum(greatest(log10(rarity) - 4, 0))::DECIMAL(18, 6) AS flaws
FROM _candidate_words
GROUP BY place;
