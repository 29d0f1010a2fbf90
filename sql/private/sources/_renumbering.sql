-- One row per id of a lexicon whose word is in an (id, word) list: id, and the list's id as new_id.
CREATE OR REPLACE MACRO _renumbering(lexicon, listed) AS TABLE
SELECT entry.id, wanted.id AS new_id
FROM query_table(lexicon) AS entry
INNER JOIN query_table(listed) AS wanted USING (word);
