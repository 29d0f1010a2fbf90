-- The hits that a pair's n12 counts, where its second word is up to `span` tokens after its first.
-- The tags are those of `pattern_collocations`, or NULL for any token.
CREATE OR REPLACE MACRO _pair_hits(first_word, second_word, span, first_pos, second_pos, spelled) AS TABLE
WITH _pair_ends AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, word, pos FROM query_table(spelled) WHERE word IN (first_word, second_word)
),

_pair_firsts AS (
    SELECT * FROM _pair_ends WHERE word = first_word AND (first_pos IS NULL OR pos GLOB first_pos)
),

_pair_seconds AS (
    SELECT * FROM _pair_ends WHERE word = second_word AND (second_pos IS NULL OR pos GLOB second_pos)
)

SELECT doc_id, sentence_id, first_position, last_position
FROM _near_pairs('_pair_firsts', '_pair_seconds', 1, _valid_span(span));
