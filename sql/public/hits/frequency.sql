-- One row per item and part of a source, with bounds that allow for bursts: item, freq, docs, tokens, per_million,
-- per_million_lower, per_million_upper, part. The items are the source's words or n-grams, the most frequent first.
-- Given `hits`, they are the values of its column `item`, or else the words of each hit.
-- `groups` names a relation with `doc_id` and `part`, such as a genre. `top_n` and the minimums choose among the items
-- by their counts in all parts, and a `top_n` of 0 keeps all.
CREATE OR REPLACE MACRO frequency(
    source := 'tokens', hits := NULL, groups := NULL, ngram := 1, confidence := 0.99,
    top_n := 0, min_count := 1, min_docs := 1
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_no_hits AS (
    SELECT 0 AS doc_id, 0 AS sentence_id, 0 AS first_position, 0 AS last_position, 0 AS part WHERE FALSE
),

_counted_hits AS NOT MATERIALIZED (
    SELECT * FROM query_table(coalesce(hits, '_no_hits'))
),

_frequency_counts AS (
    SELECT *
    FROM _ngrams_by_document('_source_ids', '_source_lexicon', '_source_lexicon', ngram, min_count, min_docs)
    WHERE hits IS NULL
    UNION ALL
    SELECT item, 0 AS listed, doc_id, count(*) AS k
    FROM (
        SELECT doc_id, item
        FROM _forms('_counted_hits', '_source_ids', '_source_lexicon')
        WHERE NOT _has_column('_counted_hits', ['item'])
        UNION ALL
        SELECT doc_id, item::VARCHAR AS item
        FROM (
            SELECT NULL AS item WHERE FALSE
            UNION ALL BY NAME
            SELECT * FROM _counted_hits
        )
        WHERE item IS NOT NULL
    )
    GROUP BY item, doc_id
)

SELECT *
FROM _frequencies(
    '_frequency_counts', '_source_ids', coalesce(groups, '_no_hits'), confidence, top_n, min_count, min_docs
);
