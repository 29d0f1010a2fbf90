-- The tokens whose words are in an (id, word) list, with that id as their `word`. The rest are gaps.
CREATE OR REPLACE MACRO _numbered(ids, lexicon, listed) AS TABLE
WITH _new_ids AS MATERIALIZED (SELECT * FROM _renumbering(lexicon, listed))

SELECT doc_id, sentence_id, position, is_repeated, new_id AS word FROM _streamed(ids) INNER JOIN _new_ids USING (id);
