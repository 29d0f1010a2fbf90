-- The tokens near some hits of a source, or in their slots, for _preferences: doc_id, position, word, and `is_name` if
-- the choice of `names` needs it.
CREATE OR REPLACE MACRO _compared_windows(hits, before, after, in_slot, source, ids, names) AS TABLE
WITH _side_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_side_words AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_side_windows AS (
    SELECT doc_id, sentence_id, position, position AS last_position, is_repeated, word
    FROM _collocate_sightings(hits, before, after, in_slot, ids, '_side_words')
    WHERE NOT is_node
)

SELECT * FROM _with_names('_side_windows', _if_names(names, '_side_names'), 0);
