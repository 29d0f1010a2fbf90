-- The _part_sums of the terms of `ngram` words, with `word` for their id, and the same sums over all parts. With a
-- `min_count` of 0, a part also has rows for the terms that it lacks.
CREATE OR REPLACE MACRO _group_tallies(ids, lexicon, parted, ngram, min_count) AS TABLE
WITH _tallied_words AS NOT MATERIALIZED (SELECT id, word FROM query_table(lexicon) WHERE freq IS NOT NULL),

-- Only the few ids that share their word need another.
_same_words AS MATERIALIZED (
    SELECT variant.id, entry.id AS main_id
    FROM query_table(lexicon) AS variant
    INNER JOIN _tallied_words AS entry USING (word)
    WHERE variant.freq IS NULL
),

_tallied_ids AS NOT MATERIALIZED (
    SELECT *
    FROM (SELECT doc_id, coalesce(main_id, id) AS word FROM query_table(ids) LEFT JOIN _same_words USING (id))
    ANTI JOIN (SELECT id AS word FROM query_table(lexicon) WHERE freq < min_count) USING (word)
),

_tallied_text AS NOT MATERIALIZED (SELECT * FROM _spelled(ids, lexicon)),

_tallied_phrases AS NOT MATERIALIZED (SELECT * FROM _ngrams_as_words('_tallied_text', ngram))

SELECT entry.word, summed.* EXCLUDE (id)
FROM _with_all_parts('_tallied_ids', parted, min_count) AS summed
INNER JOIN _tallied_words AS entry USING (id)
WHERE ngram = 1
UNION ALL
SELECT * FROM _with_all_parts('_tallied_phrases', parted, min_count) WHERE ngram > 1 AND _valid_ngram(ngram);
