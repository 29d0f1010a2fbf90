-- Rows with the `item` of some _ngram_sightings, with its words in its place, as `word`, with spaces between them.
CREATE OR REPLACE MACRO _spelled_items(items, listed, ngram) AS TABLE
WITH _single_words AS (
    SELECT entry.word, counted.* EXCLUDE (item)
    FROM query_table(items) AS counted
    INNER JOIN query_table(listed) AS entry ON counted.item = entry.id
),

_item_words AS NOT MATERIALIZED (SELECT id, word FROM query_table(listed)),

_paired_words AS (
    SELECT a.word || ' ' || b.word AS word, counted.* EXCLUDE (item)
    FROM query_table(items) AS counted
    LEFT JOIN _item_words AS a ON (item >> 32)::INTEGER = a.id
    LEFT JOIN _item_words AS b ON (item & 4294967295)::INTEGER = b.id
),

_joined_words AS (
    SELECT
        concat_ws(' ', a.word, b.word, c.word, d.word, e.word, f.word, g.word, h.word) AS word,
        counted.* EXCLUDE (item)
    FROM query_table(items) AS counted
    LEFT JOIN _item_words AS a ON item['w1'] = a.id
    LEFT JOIN _item_words AS b ON item['w2'] = b.id
    LEFT JOIN _item_words AS c ON item['w3'] = c.id
    LEFT JOIN (SELECT * FROM _item_words WHERE ngram > 3) AS d ON item['w4'] = d.id
    LEFT JOIN (SELECT * FROM _item_words WHERE ngram > 4) AS e ON item['w5'] = e.id
    LEFT JOIN (SELECT * FROM _item_words WHERE ngram > 5) AS f ON item['w6'] = f.id
    LEFT JOIN (SELECT * FROM _item_words WHERE ngram > 6) AS g ON item['w7'] = g.id
    LEFT JOIN (SELECT * FROM _item_words WHERE ngram > 7) AS h ON item['w8'] = h.id
)

SELECT * FROM query_table(CASE ngram WHEN 1 THEN '_single_words' WHEN 2 THEN '_paired_words' ELSE '_joined_words' END);
