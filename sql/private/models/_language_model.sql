-- language_model, with the `tuning` of interpolated_model.
CREATE OR REPLACE MACRO _language_model(method, ngram, source, tuning) AS TABLE
WITH _own_words AS MATERIALIZED (
    SELECT * FROM _model_words(source)
),

_own_entries AS (
    SELECT * FROM _model_entries(method, ngram, source, tuning, '_own_words')
)

SELECT * FROM _spelled_model('_own_entries', '_own_words', ngram);
