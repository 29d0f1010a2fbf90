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

_end_ids AS MATERIALIZED (SELECT * FROM _renumbering(lexicon, '_end_words')),

_end_sentences AS (SELECT DISTINCT doc_id, sentence_id FROM _streamed(ids) SEMI JOIN _end_ids USING (id)),

_near_ends AS (
    SELECT *
    FROM _streamed(ids) AS token
    SEMI JOIN _end_sentences AS around
        ON token.doc_id IS NOT DISTINCT FROM around.doc_id AND token.sentence_id IS NOT DISTINCT FROM around.sentence_id
),

_phrase_tokens AS (SELECT * FROM _numbered('_near_ends', lexicon, '_phrase_words')),

_longest_runs AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, is_repeated, COLUMNS('^w[1-' || least(greatest(longest + 1, 2), 8) || ']')
    FROM _runs('_phrase_tokens', longest + 1)
    WHERE w2 IS NOT NULL
),

-- Columns are far faster to group and join by than lists. Those past a part's `length` hold 0.
_parts AS NOT MATERIALIZED (
    SELECT
        doc_id, sentence_id, position, is_repeated, length,
        if(length >= right(alias(COLUMNS('^w[1-8]')), 1)::UTINYINT, COLUMNS('^w[1-8]'), 0) AS "\0"  -- noqa: RF05
    FROM (SELECT *, unnest(range(2, list_count([*COLUMNS('^w[1-8]')]) + 1))::UTINYINT AS length FROM _longest_runs)
),

_repeated_parts AS MATERIALIZED (
    SELECT row_number() OVER () AS part_id, *, list_filter([*COLUMNS('^w[1-8]')], lambda id: id > 0) AS run
    FROM (SELECT COLUMNS('^w[1-8]'), count(*) AS freq FROM _parts GROUP BY ALL HAVING count(*) >= min_count)
),

_between_ends AS MATERIALIZED (
    SELECT *
    FROM _repeated_parts
    WHERE
        len(run) BETWEEN shortest AND longest
        AND run[1] IN (SELECT id FROM _end_words) AND run[-1] IN (SELECT id FROM _end_words)
),

_with_unlisted_words AS (
    SELECT part_id
    FROM (SELECT part_id, unnest(run) AS id FROM _between_ends)
    SEMI JOIN (SELECT id FROM _phrase_words WHERE NOT is_listed) USING (id)
),

_phrase_sightings AS (
    SELECT doc_id, sentence_id, position, position + length - 1 AS last_position, is_repeated, part_id
    FROM _parts
    NATURAL JOIN (SELECT * FROM _between_ends ANTI JOIN _with_unlisted_words USING (part_id))
    WHERE length BETWEEN shortest AND longest
),

_judged_phrases AS (SELECT * FROM _with_names('_phrase_sightings', marks, longest - 1)),

_candidates AS MATERIALIZED (
    SELECT run, tally.*
    FROM _count_sightings('_judged_phrases', ids, witnesses) AS tally
    INNER JOIN _between_ends USING (part_id)
),

-- Each part of a cut, and each extension by one word, has an end of its phrase. So its sentences were all counted.
_repeated AS MATERIALIZED (
    SELECT run, freq FROM _repeated_parts
    UNION ALL
    SELECT [id] AS run, freq FROM _end_words
),

_shorter AS NOT MATERIALIZED (SELECT * FROM _repeated WHERE len(run) < longest),

_cut_counts AS MATERIALIZED (
    SELECT part_id, cut, n12, n1, n2, n, counted.witnesses FROM _cuts('_candidates', '_shorter', lexicon) AS counted
),

_weakest AS (
    SELECT
        part_id,
        min(scored.conservative_mi) AS conservative_mi,
        -- Of cuts that tie, it is the first.
        arg_min(cut, scored.conservative_mi + cut * 1e-12) AS weakest_split,
        min(scored.robust_mi) AS robust_mi,
        -- For logDice the weakest cut is the one with the most frequent parts.
        arg_max(n1, n1 + n2) AS widest_n1,
        max(n1 + n2) - widest_n1 AS widest_n2,
        any_value(n) AS tokens
    FROM _with_mi('_cut_counts', confidence) AS scored
    GROUP BY part_id
),

_extensions AS (
    SELECT shorter AS run, max(freq) AS longer_freq
    FROM (SELECT unnest([run[:-2], run[2:]]) AS shorter, freq FROM _repeated WHERE len(run) > shortest AND freq > 1)
    GROUP BY shorter
)

SELECT
    run,
    freq,
    docs,
    conservative_mi,
    weakest_split,
    coalesce(longer_freq > 0.75 * freq, FALSE) AS fragment,
    robust_mi,
    robust_log_dice(freq, widest_n1, widest_n2, tokens, _candidates.witnesses, confidence) AS robust_log_dice,
    _candidates.witnesses,
    as_name,
    conservative_log_dice(freq, widest_n1, widest_n2, tokens, confidence) AS conservative_log_dice
FROM _candidates
INNER JOIN _weakest USING (part_id)
LEFT JOIN _extensions USING (run);
