-- The hits that the n12 of a row of `collocations` counts, given the same source and kind of pair.
-- Example: FROM pair_hits('of', 'the')
CREATE OR REPLACE MACRO pair_hits(
    w1, w2, source := 'tokens', span := NULL, first_pos := NULL, second_pos := NULL, relation := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_both_words AS MATERIALIZED (
    SELECT id, spelling AS word, spelling = w1 AS is_first, spelling = w2 AS is_second
    FROM (SELECT DISTINCT unnest([1, if(w1 = w2, 1, 2)]) AS id, unnest([w1, w2]::VARCHAR[]) AS spelling)
),

_their_lexicon AS MATERIALIZED (SELECT id, word FROM _lexicon(source) WHERE word IN (w1, w2))

SELECT doc_id, sentence_id, position AS first_position, last_position
FROM _pair_sightings(
    '_source_ids', '_their_lexicon', '_both_words', _pair_kind(span, first_pos, second_pos, relation)
) AS seen (doc_id, sentence_id, position, last_position, first_id, second_id)
WHERE first_id = 1 AND second_id = (SELECT max(id) FROM _both_words);
