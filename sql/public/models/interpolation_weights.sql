-- The weights of interpolated_model, fitted by EM. One row per order: length, weight.
-- They are fitted on the source `tuning`, or else on every tenth sentence against the other nine.
CREATE OR REPLACE MACRO interpolation_weights(ngram := 3, source := 'tokens', tuning := NULL) AS TABLE
WITH _weighed_words AS MATERIALIZED (
    SELECT * FROM _model_words(source) WHERE _valid_ngram(ngram)
)

SELECT * FROM _interpolation_weights(ngram, source, tuning, '_weighed_words') ORDER BY length;
