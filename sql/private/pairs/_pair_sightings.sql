-- One row per sighting of a pair of the (id, word, is_first, is_second) in `listed`: doc_id, sentence_id, position,
-- last_position, the ids as w1 and w2, and is_repeated. `kind` is a _pair_kind.
CREATE OR REPLACE MACRO _pair_sightings(ids, lexicon, listed, kind) AS TABLE
WITH _firsts AS (SELECT * FROM query_table(listed) WHERE is_first),

_seconds AS (SELECT * FROM query_table(listed) WHERE is_second),


_first_tokens AS NOT MATERIALIZED (SELECT * FROM _numbered(ids, lexicon, '_firsts')),

_second_tokens AS NOT MATERIALIZED (SELECT * FROM _numbered(ids, lexicon, '_seconds')),

_annotated_tokens AS NOT MATERIALIZED (
    SELECT wanted.id AS word, token.*
    FROM query_table(ids) AS token
    INNER JOIN query_table(lexicon) AS entry USING (id)
    INNER JOIN query_table(listed) AS wanted ON entry.word = wanted.word
),

_adjacent AS (SELECT *, position + 1 AS last_position FROM _neighbours(ids, lexicon, listed)),

_in_window AS (
    SELECT *, first_position AS position
    FROM _near_pairs('_first_tokens', '_second_tokens', 1, _valid_span(kind['span']))
),

_in_pattern AS (
    SELECT *, position + 1 AS last_position
    FROM _pattern_pairs('_annotated_tokens', kind['first_pos'], kind['second_pos'])
),

_in_relation AS (
    SELECT *, first_position AS position
    FROM _dependency_pairs('_annotated_tokens', kind['relation'], kind['first_pos'], kind['second_pos'])
)

SELECT doc_id, sentence_id, position, last_position, w1, w2, is_repeated FROM query_table(kind['name']);
