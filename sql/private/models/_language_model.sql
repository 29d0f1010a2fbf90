-- language_model, with the `tuning` of interpolated_model.
CREATE OR REPLACE MACRO _language_model(method, ngram, source, tuning, history := NULL) AS TABLE
WITH _own_words AS MATERIALIZED (
    SELECT * FROM model_words(source)
),

_words_of_history AS MATERIALIZED (
    SELECT id FROM _own_words WHERE list_contains(_context_pieces(history), word)
),

_own_entries AS (
    SELECT *
    FROM model_entries('_own_words', method, ngram, source, tuning, if(history IS NULL, NULL, '_words_of_history'))
)

SELECT * FROM spelled_model('_own_entries', '_own_words', ngram);
