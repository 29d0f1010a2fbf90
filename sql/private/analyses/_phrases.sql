-- The rows of `phrases` as `ids` of the source's lexicon, with conservative_log_dice too. Only those are counted whose
-- first and last words have an `id` in `ends`.
CREATE OR REPLACE MACRO _phrases(source, lexicon, ends, confidence, shortest, longest, min_count) AS TABLE
WITH _phrase_words AS MATERIALIZED (
    -- The sign says whether a word may start or end a phrase.
    SELECT word, CASE WHEN id IN (SELECT listed.id FROM query_table(ends) AS listed) THEN id ELSE -id END AS id
    FROM query_table(lexicon)
    WHERE freq >= min_count AND EXISTS (SELECT 1 FROM query_table(ends))
),

_end_words AS (
    SELECT * FROM _phrase_words WHERE id > 0
),

_phrase_tokens AS (
    SELECT *
    FROM _numbered(source, '_phrase_words') AS token
    SEMI JOIN _numbered(source, '_end_words') AS an_end
        ON token.doc_id IS NOT DISTINCT FROM an_end.doc_id AND token.sentence_id IS NOT DISTINCT FROM an_end.sentence_id
),

-- Each part of a cut, and each extension by one word, has an end of its phrase.
_parts AS MATERIALIZED (
    SELECT doc_id, list_slice(words, -kept, -1) AS ids
    FROM (
        SELECT doc_id, words, unnest(range(2, len(words) + 1)) AS kept FROM _histories('_phrase_tokens', longest + 1)
    )
    WHERE words[-1] > 0 OR words[-kept] > 0
),

_candidates AS MATERIALIZED (
    SELECT ids, count(*) AS freq, count(DISTINCT doc_id) AS docs
    FROM _parts
    WHERE len(ids) BETWEEN shortest AND longest AND ids[1] > 0 AND ids[-1] > 0
    GROUP BY ids
    HAVING count(*) >= min_count
),

_repeated AS MATERIALIZED (
    SELECT ids, count(*) AS freq
    FROM _parts
    WHERE
        ids[1:2] IN (SELECT _candidates.ids[1:2] FROM _candidates)
        OR ids[-2:] IN (SELECT _candidates.ids[-2:] FROM _candidates)
    GROUP BY ids
    HAVING count(*) >= min_count
    UNION ALL
    SELECT [id] AS ids, freq FROM query_table(lexicon) WHERE freq >= min_count
),

_cut_counts AS MATERIALIZED (
    SELECT * FROM _cuts('_candidates', '_repeated', lexicon)
),

_weakest AS (
    SELECT
        ids,
        n12 AS freq,
        docs,
        min(scored.conservative_mi) AS conservative_mi,
        arg_min(cut, (scored.conservative_mi, cut)) AS weakest_split,
        min(scored.robust_mi) AS robust_mi,
        -- For logDice the weakest cut is the one with the most frequent parts.
        arg_max({ 'n1': n1, 'n2': n2, 'n': n }, n1 + n2) AS widest
    FROM _with_mi('_cut_counts', confidence) AS scored
    GROUP BY ids, n12, docs
),

_extensions AS (
    SELECT shorter AS ids, max(freq) AS longer_freq
    FROM (SELECT unnest([ids[:-2], ids[2:]]) AS shorter, freq FROM _repeated WHERE len(ids) > shortest AND freq > 1)
    GROUP BY shorter
)

SELECT
    _weakest.* EXCLUDE (robust_mi, widest),
    coalesce(longer_freq > 0.75 * freq, FALSE) AS fragment,
    robust_mi,
    robust_log_dice(freq, widest.n1, widest.n2, widest.n, docs, confidence) AS robust_log_dice,
    conservative_log_dice(freq, widest.n1, widest.n2, widest.n, confidence) AS conservative_log_dice
FROM _weakest
LEFT JOIN _extensions USING (ids);
