-- How evenly each word is spread over the documents.
-- One row per word seen `min_count` times: word, freq, docs (its range), and dp, Gries's (2008) deviation of
-- proportions over documents, or over the passages of a text that is one document. dp is 0 for a word that is spread as
-- the text is, and near 1 for one confined to a small part.
-- Example: FROM dispersion(min_count := 5) ORDER BY dp DESC LIMIT 20
CREATE OR REPLACE MACRO dispersion(source := 'tokens', min_count := 1) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_dispersed_words AS MATERIALIZED (SELECT * FROM _word_list('_source_lexicon') WHERE freq >= min_count),

_dispersed_ids AS (SELECT * FROM _ngram_sightings('_source_ids', '_source_lexicon', '_dispersed_words', 1)),

_source_extents AS MATERIALIZED (
    SELECT * REPLACE (is_cut AND count(*) OVER () = 1 AS is_cut) FROM _document_extents('_source_ids', NULL)
),

_dispersed_over AS MATERIALIZED (SELECT * FROM _witnesses_in('_source_ids', '_source_extents')),

_deviations AS (
    -- Half the sum of all differences is the sum of the positive ones, so parts without the word need no row.
    SELECT id, count_if(counted.passage = 0)::BIGINT AS docs, sum(greatest(k / freq - size / n, 0)) AS dp
    FROM _per_witness('_dispersed_ids', '_source_ids', '_dispersed_over') AS counted
    INNER JOIN _dispersed_over AS piece
        ON counted.doc_id IS NOT DISTINCT FROM piece.doc_id AND counted.passage = piece.passage
    INNER JOIN _dispersed_words ON item = id
    CROSS JOIN (SELECT sum(size)::BIGINT AS n FROM _dispersed_over)
    GROUP BY id
)

SELECT word, freq, greatest(docs, 1) AS docs, dp FROM _deviations INNER JOIN _dispersed_words USING (id);
