-- Up to `wanted` whole sentences for each relation and collocate of some _sightings, from different documents, as one
-- `example`, with their `ref`. The shortest come first, but for fragments of under six tokens.
CREATE OR REPLACE MACRO _examples(sightings, ids, lexicon, wanted) AS TABLE
WITH _best_of_documents AS (
    SELECT
        relation,
        collocate,
        doc_id,
        min({ 'fragment': ends - starts < 5, 'length': ends - starts, 'starts': starts }) AS best
    FROM query_table(sightings)
    WHERE ends - starts < 1000
    GROUP BY relation, collocate, doc_id
),

_chosen_examples AS MATERIALIZED (
    SELECT
        row_number() OVER () AS place,
        relation,
        collocate,
        doc_id,
        best.starts,
        best.starts + best.length AS ends,
        best.starts AS first_position,
        -- As context, the rest of the sentence has its gaps marked.
        best.starts AS last_position,
        row_number() OVER (PARTITION BY relation, collocate ORDER BY best) AS choice
    FROM _best_of_documents
    QUALIFY choice <= wanted
),

_example_text AS (
    SELECT * FROM _source_text('_chosen_examples', ids, lexicon)
)

SELECT
    relation,
    collocate,
    string_agg(if(is_bare, _as_sentence(excerpt), excerpt), ' | ' ORDER BY choice) AS example,
    string_agg(ref, ' | ' ORDER BY choice) AS ref
FROM _lines('_chosen_examples', '_example_text')
INNER JOIN _chosen_examples USING (place)
GROUP BY relation, collocate;
