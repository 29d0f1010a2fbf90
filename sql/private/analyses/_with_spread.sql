-- Rows of _keyness with the columns of `keywords`. Documents are counted for these words alone.
CREATE OR REPLACE MACRO _with_spread(keyness, target, reference, ngram, confidence) AS TABLE
WITH _key_words AS MATERIALIZED (
    SELECT (row_number() OVER ())::INTEGER AS id, * FROM query_table(keyness)
),

_target_spread AS (
    SELECT * FROM _term_spread(target, ngram, '_key_words')
),

_reference_spread AS (
    SELECT * FROM _term_spread(reference, ngram, '_key_words')
)

SELECT * FROM _robust_keyness('_key_words', '_target_spread', '_reference_spread', confidence);
