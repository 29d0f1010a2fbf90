-- The _lexicon of some _side_ids. Counts that came without text are a list, and not in it.
CREATE OR REPLACE MACRO _side_lexicon(relation) AS TABLE
WITH _side_text AS NOT MATERIALIZED (SELECT * FROM _side(relation) WHERE NOT _is_list(relation))

SELECT *
FROM _lexicon(_via(relation, '_side_text'))
ANTI JOIN _imported_ngrams(relation) ON TRUE
WHERE NOT _is_list(relation);
