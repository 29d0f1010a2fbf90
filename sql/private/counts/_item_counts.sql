-- The counts of a source's words or phrases in each part of its _document_extents: word, part_number, freq. A word may
-- have several rows. Unless `is_counted`, the lexicon's counts of single words are those of the one part.
CREATE OR REPLACE MACRO _item_counts(ids, lexicon, extents, ngram, is_counted) AS TABLE
WITH _known_counts AS (SELECT word, 1 AS part_number, freq FROM query_table(lexicon) WHERE freq IS NOT NULL),

_document_parts AS (SELECT DISTINCT doc_id, part_number FROM query_table(extents)),

_word_counts AS (
    SELECT entry.word, part_number, counted.freq
    FROM (
        SELECT token.id, part_number, count(*) AS freq
        FROM query_table(ids) AS token
        INNER JOIN _document_parts ON token.doc_id IS NOT DISTINCT FROM _document_parts.doc_id
        GROUP BY token.id, part_number
    ) AS counted
    INNER JOIN query_table(lexicon) AS entry USING (id)
),

_counted_words AS MATERIALIZED (
    SELECT (row_number() OVER ())::INTEGER AS id, word FROM (SELECT DISTINCT word FROM _known_counts)
),

_unspelled_counts AS (
    SELECT item, part_number, count(*) AS freq
    FROM _ngram_sightings(ids, lexicon, '_counted_words', ngram) AS seen
    INNER JOIN _document_parts ON seen.doc_id IS NOT DISTINCT FROM _document_parts.doc_id
    GROUP BY item, part_number
),

_phrase_counts AS (SELECT * FROM _spelled_items('_unspelled_counts', '_counted_words', ngram))

SELECT *
FROM query_table(
    CASE WHEN ngram <> 1 THEN '_phrase_counts' WHEN is_counted THEN '_word_counts' ELSE '_known_counts' END
);
