-- One row per n-gram of the words of an (id, word) list: doc_id, sentence_id, position, last_position, is_repeated,
-- and an `item` to count it by, which _spelled_items spells.
CREATE OR REPLACE MACRO _ngram_sightings(ids, lexicon, listed, ngram) AS TABLE
WITH _item_tokens AS NOT MATERIALIZED (SELECT * FROM _numbered(ids, lexicon, listed)),

_single_items AS (SELECT doc_id, sentence_id, position, is_repeated, word AS item FROM _item_tokens),

-- Two ids fit in one number, which takes half the time and a quarter of the memory to count.
_paired_items AS (
    SELECT doc_id, sentence_id, position, is_repeated, (w1::BIGINT << 32) + w2 AS item
    FROM _neighbours(ids, lexicon, listed)
),

_longer_items AS (
    SELECT doc_id, sentence_id, position, is_repeated, struct_pack(w1, w2, w3, w4, w5, w6, w7, w8) AS item
    FROM _ngrams('_item_tokens', ngram)
    UNION ALL BY NAME
    SELECT NULL AS item WHERE NOT _valid_ngram(ngram)
)

SELECT *, position + ngram - 1 AS last_position
FROM query_table(CASE ngram WHEN 1 THEN '_single_items' WHEN 2 THEN '_paired_items' ELSE '_longer_items' END);
