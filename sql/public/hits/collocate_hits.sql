-- One hit for each token that the n12 of `hit_collocates` counts, with its `word`. It runs from there to its node, and
-- has the token's place as target_position. With `in_slot`, the tokens are the targets of the hits.
-- Example: WITH hits AS (FROM phrase_hits('time')) FROM collocate_hits('hits')
CREATE OR REPLACE MACRO collocate_hits(hits, before := 5, after := 5, source := 'tokens', in_slot := FALSE) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source))

SELECT
    doc_id,
    sentence_id,
    least(position, node_starts) AS first_position,
    greatest(position, node_ends) AS last_position,
    position AS target_position,
    word
FROM _collocate_sightings(hits, before, after, in_slot, '_source_ids', '_source_lexicon')
WHERE NOT is_node;
