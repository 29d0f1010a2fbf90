-- The tokens whose words are in an (id, word) list, with that id as their `word`. The rest are gaps.
CREATE OR REPLACE MACRO _numbered(ids, lexicon, listed) AS TABLE
WITH _renumbering AS MATERIALIZED (
    SELECT entry.id, wanted.id AS new_id
    FROM query_table(lexicon) AS entry
    INNER JOIN query_table(listed) AS wanted USING (word)
)

SELECT doc_id, sentence_id, position, new_id AS word FROM query_table(ids) INNER JOIN _renumbering USING (id);
