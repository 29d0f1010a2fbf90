-- language_model, with the `tuning` of interpolated_model.
CREATE OR REPLACE MACRO _language_model(method, ngram, source, tuning) AS TABLE
WITH _own_words AS MATERIALIZED (
    SELECT * FROM model_words(source)
),

_own_entries AS (
    SELECT * FROM model_entries('_own_words', method, ngram, source, tuning)
)

SELECT * FROM spelled_model('_own_entries', '_own_words', ngram);
