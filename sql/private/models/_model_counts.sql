-- One row per n-gram of the padded sentences, up to `ngram` words: words, freq, and the count of its context.
CREATE OR REPLACE MACRO _model_counts(source, ngram) AS TABLE
WITH _padded_for_counting AS (
    SELECT * FROM _padded(source)
)

SELECT words, freq, sum(freq) OVER (PARTITION BY list_slice(words, 1, -2))::DOUBLE AS context_freq
FROM _counts_up_to('_padded_for_counting', ngram)
WHERE words <> ['<s>']
UNION ALL
SELECT NULL AS words, NULL AS freq, NULL AS context_freq
WHERE NOT (
    _valid_ngram(ngram) AND _applies(
        CASE
            WHEN NOT EXISTS (SELECT 1 FROM _source(source))
                THEN 'There is no text to train a model on. Use a larger source.'
        END
    )
);
