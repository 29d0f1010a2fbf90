-- The _link_sightings of some _lemma_uses in a source, for _preferences: doc_id, the use's position, the relation and
-- the collocate as `word`, and `is_name` if the choice of `names` needs it.
CREATE OR REPLACE MACRO _compared_links(uses, parsed, source, names) AS TABLE
WITH _side_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_side_links AS (
    SELECT doc_id, sentence_id, position, position AS last_position, own_position, [relation, collocate] AS word
    FROM _link_sightings(uses, parsed)
    WHERE regexp_matches(collocate, '[\pL\pN]')
)

SELECT * EXCLUDE (position, last_position) RENAME (own_position AS position)
FROM _with_names('_side_links', _if_names(names, '_side_names'), 0);
