-- The rows of `phrases` as a `run` of the ids of a _word_list, with conservative_log_dice and as_name too. Only those
-- are counted whose words are all `is_listed`, and whose first and last words have an `id` in `ends`.
CREATE OR REPLACE MACRO _phrases(
    ids, lexicon, listed, ends, witnesses, marks, confidence, shortest, longest, min_count
) AS TABLE
WITH _phrase_words AS MATERIALIZED (
    SELECT * FROM query_table(listed) WHERE freq >= min_count AND EXISTS (SELECT 1 FROM query_table(ends))
),

_end_words AS MATERIALIZED (
    SELECT * FROM _phrase_words SEMI JOIN query_table(ends) USING (id) WHERE is_listed
),

_phrase_tokens AS (
    SELECT *
    FROM _numbered(ids, lexicon, '_phrase_words') AS token
    SEMI JOIN _numbered(ids, lexicon, '_end_words') AS an_end
        ON token.doc_id IS NOT DISTINCT FROM an_end.doc_id AND token.sentence_id IS NOT DISTINCT FROM an_end.sentence_id
),

_longest_runs AS (
    SELECT doc_id, sentence_id, position, is_repeated, _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS words
    FROM _runs('_phrase_tokens', longest + 1)
),

-- Each part of a cut, and each extension by one word, has an end of its phrase.
_parts AS MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        position,
        is_repeated,
        words[:kept] AS run,
        words[1] IN (SELECT id FROM _end_words) AS may_start,
        words[kept] IN (SELECT id FROM _end_words) AS may_end
    FROM (SELECT *, unnest(range(2, len(words) + 1)) AS kept FROM _longest_runs)
    WHERE may_start OR may_end
),

_often_enough AS MATERIALIZED (
    SELECT run
    FROM _parts
    WHERE len(run) BETWEEN shortest AND longest AND may_start AND may_end
    GROUP BY run
    HAVING count(*) >= min_count
),

_of_listed_words AS (
    SELECT run
    FROM (SELECT run, unnest(run) AS id FROM _often_enough)
    INNER JOIN _phrase_words USING (id)
    GROUP BY run
    HAVING bool_and(is_listed)
),

_phrase_sightings AS (
    SELECT doc_id, sentence_id, position, position + len(run) - 1 AS last_position, is_repeated, run
    FROM _parts
    SEMI JOIN _of_listed_words USING (run)
),

_judged_phrases AS (SELECT * FROM _with_names('_phrase_sightings', marks, longest - 1)),

_candidates AS MATERIALIZED (SELECT * FROM _count_sightings('_judged_phrases', ids, witnesses)),

_repeated AS MATERIALIZED (
    SELECT run, count(*) AS freq
    FROM _parts
    WHERE
        run[1:2] IN (SELECT _candidates.run[1:2] FROM _candidates)
        OR run[-2:] IN (SELECT _candidates.run[-2:] FROM _candidates)
    GROUP BY run
    HAVING count(*) >= min_count
    UNION ALL
    SELECT [id] AS run, freq FROM query_table(listed) WHERE freq >= min_count
),

_cut_counts AS MATERIALIZED (
    SELECT * FROM _cuts('_candidates', '_repeated', lexicon)
),

_weakest AS (
    SELECT
        run,
        n12 AS freq,
        docs,
        scored.witnesses,
        min(scored.conservative_mi) AS conservative_mi,
        arg_min(cut, (scored.conservative_mi, cut)) AS weakest_split,
        min(scored.robust_mi) AS robust_mi,
        -- For logDice the weakest cut is the one with the most frequent parts.
        arg_max({ 'n1': n1, 'n2': n2, 'n': n }, n1 + n2) AS widest
    FROM _with_mi('_cut_counts', confidence) AS scored
    GROUP BY run, n12, docs, scored.witnesses
),

_extensions AS (
    SELECT shorter AS run, max(freq) AS longer_freq
    FROM (SELECT unnest([run[:-2], run[2:]]) AS shorter, freq FROM _repeated WHERE len(run) > shortest AND freq > 1)
    GROUP BY shorter
)

SELECT
    _weakest.* EXCLUDE (robust_mi, widest, witnesses),
    coalesce(longer_freq > 0.75 * freq, FALSE) AS fragment,
    robust_mi,
    robust_log_dice(freq, widest.n1, widest.n2, widest.n, _weakest.witnesses, confidence) AS robust_log_dice,
    _weakest.witnesses,
    as_name,
    conservative_log_dice(freq, widest.n1, widest.n2, widest.n, confidence) AS conservative_log_dice
FROM _weakest
INNER JOIN (SELECT run, as_name FROM _candidates) USING (run)
LEFT JOIN _extensions USING (run);
