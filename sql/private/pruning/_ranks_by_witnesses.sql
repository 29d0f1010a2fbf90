-- Whether a ranking needs the documents, the witnesses or the names of every pair that it may list.
CREATE OR REPLACE MACRO _ranks_by_witnesses(measure, top_n, min_docs, names) AS
_is_robust(_pair_measure(measure)) OR _pair_measure(measure) = 'docs' OR row_limit(top_n) IS NULL
OR min_docs > 1 OR _wants_names(names) IS NOT NULL;
