-- One row per word, translation and part of some sightings: those three, part_number, freq, docs, the word's `total`,
-- and the independent events `a` and `b` that this translation and the others are worth.
CREATE OR REPLACE MACRO _translation_shares(sightings, ids, groups, confidence) AS TABLE
WITH _sighted_ids AS NOT MATERIALIZED (SELECT * FROM query_table(ids) SEMI JOIN query_table(sightings) USING (doc_id)),

_sighted_witnesses AS MATERIALIZED (SELECT * FROM _tried_witnesses_in('_sighted_ids', groups)),

_in_witnesses AS MATERIALIZED (SELECT * FROM _per_witness(sightings, '_sighted_ids', '_sighted_witnesses')),

-- Each word has its own trials, so it is given documents and parts of its own.
_word_successes AS (SELECT * REPLACE ((word, doc_id) AS doc_id) FROM _in_witnesses),

_word_witnesses AS MATERIALIZED (
    SELECT
        (word, seen.doc_id) AS doc_id, passage, { 'word': word, 'number': witness.part_number } AS part_number,
        any_value(part) AS part, sum(k)::BIGINT AS size, sum(seen.repeated)::BIGINT AS repeated
    FROM _in_witnesses AS seen
    INNER JOIN _sighted_witnesses AS witness USING (doc_id, passage)
    GROUP BY word, seen.doc_id, passage, witness.part_number
),

_word_parts AS MATERIALIZED (SELECT * FROM _part_sizes('_word_witnesses')),

_word_tallies AS (SELECT * FROM _tallies('_word_successes', '_word_witnesses'))

SELECT word, translation, part, part_number['number'] AS part_number, freq, docs, n AS total, a, b
FROM _with_effective_counts('_word_tallies', '_word_parts', TRUE, confidence);
