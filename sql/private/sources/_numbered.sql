-- The tokens of a source whose words are in an (id, word) lexicon, with that id as their `word`. The rest are gaps.
CREATE OR REPLACE MACRO _numbered(source, lexicon) AS TABLE
WITH _unnumbered AS NOT MATERIALIZED (
    SELECT * FROM _rows(source)
),

-- Each word is looked up once, in the vocabulary.
_renumbering AS MATERIALIZED (
    SELECT entry.word_id, listed.id
    FROM _vocabulary(source) AS entry
    INNER JOIN query_table(lexicon) AS listed USING (word)
    WHERE _has_ids(source)
)

SELECT token.doc_id, token.sentence_id, token.position, _renumbering.id AS word
FROM _unnumbered AS token
INNER JOIN _renumbering ON token._id = _renumbering.word_id
WHERE token._kind <> 'word'
UNION ALL
SELECT token.doc_id, token.sentence_id, token.position, listed.id AS word
FROM _unnumbered AS token
INNER JOIN query_table(lexicon) AS listed ON token._word = listed.word
WHERE token._kind = 'word';
