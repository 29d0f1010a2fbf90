-- The hits of a `dictionary`, a relation with `category` and `entry`, each with its category as `item`. An entry is a
-- word or a phrase, in any case, in which * is any run of characters and ? is any one. A token counts once in each
-- category: in the longest phrase that starts first, or else by itself. `matched` may name a table that has the
-- `dictionary_matches` already.
-- Example: WITH topics (category, entry) AS (VALUES ('time', 'day*'), ('time', 'year*'))
--     FROM dictionary_hits('topics')
CREATE OR REPLACE MACRO dictionary_hits(dictionary, source := 'tokens', matched := NULL) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_all_matches AS (SELECT * FROM dictionary_matches(dictionary, source)),

_counted_matches AS MATERIALIZED (
    SELECT *, dense_rank() OVER (ORDER BY category) AS category_number
    FROM query_table(coalesce(matched, '_all_matches'))
    WHERE is_counted
),

_in_phrases AS (
    SELECT category_number, doc_id, sentence_id, unnest(range(first_position, last_position + 1)) AS position
    FROM _counted_matches
)

SELECT doc_id, sentence_id, position AS first_position, position AS last_position, category AS item
FROM _streamed('_source_ids')
INNER JOIN (SELECT id, category, category_number FROM _counted_matches) USING (id)
ANTI JOIN _in_phrases USING (position, category_number, doc_id, sentence_id)
UNION ALL
SELECT doc_id, sentence_id, first_position, last_position, category AS item FROM _counted_matches WHERE id IS NULL;
