-- One row per document, or per part of `groups` as for `frequency`: its doc_id or value as `part`, profile, oddness,
-- is_outlier. `profile` lists its rates of the `size` commonest words, each as a z-score among the texts, scaled to a
-- length of 1. `oddness` is the squared Hellinger distance of those rates from the mean ones, and an outlier's lies
-- past Tukey's upper fence.
-- Example: FROM text_profiles(size := 10)
CREATE OR REPLACE MACRO text_profiles(source := 'lower_ids', groups := NULL, size := 2000) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_commonest AS MATERIALIZED (SELECT * FROM _style_words('_source_lexicon', size))

SELECT * EXCLUDE (number) FROM _profiles('_source_ids', '_source_lexicon', '_commonest', groups) ORDER BY number;
