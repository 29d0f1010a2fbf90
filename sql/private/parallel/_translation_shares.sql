-- One row per word, translation and part of some sightings: those three, part_number, freq, docs, the word's `total`,
-- and the independent events `a` and `b` that this translation and the others are worth. It is _effective_counts for
-- many words at once, each of which has its own trials, in the witnesses that have it.
CREATE OR REPLACE MACRO _translation_shares(sightings, ids, groups, confidence) AS TABLE
WITH _sighted_ids AS NOT MATERIALIZED (SELECT * FROM query_table(ids) SEMI JOIN query_table(sightings) USING (doc_id)),

_sighted_extents AS MATERIALIZED (SELECT * FROM _document_extents('_sighted_ids', groups)),

_sighted_witnesses AS MATERIALIZED (SELECT * FROM _witnesses_in('_sighted_ids', '_sighted_extents', fewest := 10)),

_in_witnesses AS MATERIALIZED (
    SELECT seen.*, witness.part, witness.part_number, sum(k) OVER (PARTITION BY word, doc_id, passage) AS trials
    FROM _per_witness(sightings, '_sighted_ids', '_sighted_witnesses') AS seen
    INNER JOIN _sighted_witnesses AS witness USING (doc_id, passage)
),

_of_words AS (
    SELECT
        word, part_number, sum(k)::BIGINT AS total, sum(k * trials) AS trial_squares,
        count(DISTINCT [doc_id, passage]) AS witnesses, total / greatest(total - sum(repeated), 1) AS copying
    FROM _in_witnesses
    GROUP BY word, part_number
),

_of_translations AS (
    SELECT
        word, translation, part_number, any_value(part) AS part, sum(k)::BIGINT AS freq, count(DISTINCT doc_id) AS docs,
        sum(k * k) AS squares, sum(k * trials) AS products
    FROM _in_witnesses
    GROUP BY word, translation, part_number
),

_widenings AS MATERIALIZED (
    SELECT witnesses, pow(_student_t(witnesses - 1, confidence) / _student_t(1e7, confidence), 2) AS widening
    FROM (SELECT DISTINCT witnesses FROM _of_words WHERE witnesses > 1 AND _valid_confidence(confidence))
),

_with_effects AS (
    SELECT
        *,
        freq / total AS p,
        (squares - 2 * p * products + p * p * trial_squares) / nullif(freq * (1 - p), 0) AS dispersion,
        coalesce(greatest(dispersion * witnesses / (witnesses - 1), copying, 1) * widening, 'infinity') AS effect
    FROM _of_translations
    INNER JOIN _of_words USING (word, part_number)
    LEFT JOIN _widenings USING (witnesses)
)

SELECT
    word, translation, part, part_number, freq, docs, total,
    round(freq / effect, 7) AS a, round((total - freq) / effect, 7) AS b
FROM _with_effects;
