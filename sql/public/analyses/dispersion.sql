-- One row per word seen `min_count` times: word, freq, docs (its range), and dp, Gries's (2008) deviation of
-- proportions over documents. dp is 0 for a word that is spread as the text is, and near 1 for one confined to a
-- small part. Over a single document it means nothing: give it `passages`.
CREATE OR REPLACE MACRO dispersion(source := 'tokens', min_count := 1) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_dispersed_words AS MATERIALIZED (
    SELECT * FROM _word_list('_source_lexicon') WHERE freq >= min_count
),

_dispersed_ids AS (
    SELECT * FROM _numbered('_source_ids', '_source_lexicon', '_dispersed_words')
),

_dispersed_over AS MATERIALIZED (
    SELECT * FROM _document_sizes('_source_ids')
),

_deviations AS (
    -- Half the sum of all differences is the sum of the positive ones, so documents without the word need no row.
    SELECT id, count(*) AS docs, sum(greatest(k / freq - size / n, 0)) AS dp
    FROM _document_counts('_dispersed_ids', '_dispersed_over')
    INNER JOIN _dispersed_words USING (id)
    CROSS JOIN (SELECT sum(size)::BIGINT AS n FROM _dispersed_over)
    GROUP BY id
)

SELECT word, freq, docs, dp FROM _deviations INNER JOIN _dispersed_words USING (id);
