-- The ids of the words of a _word_list that can start or end a phrase whose MI by a measure is `lowest` or more.
-- The first word is the margin of one cut and the last word that of another, and a phrase is no more frequent than
-- those two words are at their distance. That sets a ceiling on its score, and needs no word between them.
CREATE OR REPLACE MACRO _phrase_ends(
    ids, lexicon, listed, witnesses, measure, confidence, shortest, longest, min_count, lowest
) AS TABLE
WITH _terms AS MATERIALIZED (
    SELECT (SELECT sum(freq)::BIGINT FROM query_table(listed)) AS n, lowest::DOUBLE AS wanted
),

_possible_ends AS MATERIALIZED (
    SELECT *
    FROM query_table(listed)
    SEMI JOIN _reaching(
        listed, (SELECT _terms.n FROM _terms), measure, confidence, (SELECT wanted FROM _terms)
    ) USING (freq)
    WHERE is_listed AND freq >= min_count AND (SELECT isfinite(wanted) FROM _terms)
),

_end_tokens AS MATERIALIZED (
    SELECT * FROM _numbered(ids, lexicon, '_possible_ends')
),

_frames AS MATERIALIZED (
    SELECT
        w1 AS first_id,
        w2 AS last_id,
        count(*) AS seen,
        if(measure = 'robust_mi', count(CASE WHEN is_repeated IS NOT TRUE THEN 1 END) - 1, seen) AS kept
    FROM _near_pairs('_end_tokens', '_end_tokens', shortest - 1, longest - 1)
    GROUP BY first_id, last_id, last_position - first_position
    HAVING
        seen >= min_count AND kept > 0
        -- Robust MI needs a second witness.
        AND (
            measure <> 'robust_mi' OR min(doc_id) < max(doc_id) OR count(doc_id) < seen
            OR EXISTS (SELECT 1 FROM query_table(witnesses) WHERE passage > 0)
        )
),

_cuts_at_best AS MATERIALIZED (
    SELECT first_id, last_id, seen, kept, first_word.freq AS n1, last_word.freq AS n2
    FROM _frames
    INNER JOIN _possible_ends AS first_word ON _frames.first_id = first_word.id
    INNER JOIN _possible_ends AS last_word ON _frames.last_id = last_word.id
),

_high_enough AS MATERIALIZED (
    SELECT seen, kept, n1, n2
    FROM (SELECT DISTINCT seen, kept, n1, n2 FROM _cuts_at_best), _terms
    WHERE
        least(conservative_mi(kept, n1, kept, n, confidence), conservative_mi(seen, seen, n2, n, confidence))
        >= wanted - 1e-5
)

SELECT unnest([first_id, last_id]) AS id FROM _cuts_at_best SEMI JOIN _high_enough USING (seen, kept, n1, n2)
UNION ALL
SELECT id FROM query_table(listed) WHERE (SELECT wanted = '-infinity'::DOUBLE FROM _terms);
