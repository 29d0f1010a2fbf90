-- One row per n-gram in the `words` of the relation `candidates`, or of the source for NULL: words, r, in_vocabulary.
-- `bearing` has the source's tokens of their words.
CREATE OR REPLACE MACRO _asked_ngrams(candidates, bearing, ngram, source) AS TABLE
WITH _counted_ngrams AS (SELECT * FROM _count_ngrams(bearing, ngram)),

_seen_ngrams AS (
    SELECT words, freq FROM _stored_ngrams_or(source, ngram, '_counted_ngrams')
    UNION ALL
    SELECT NULL AS words, NULL AS freq WHERE NOT _valid_ngram(ngram)
),

_with_counts AS MATERIALIZED (
    SELECT wanted.words, coalesce(seen.freq, 0) AS r
    FROM (SELECT DISTINCT words FROM query_table(coalesce(candidates, '_seen_ngrams'))) AS wanted
    LEFT JOIN _seen_ngrams AS seen ON wanted.words = seen.words
    WHERE _applies(
        CASE
            WHEN len(wanted.words) <> ngram
                THEN wanted.words::VARCHAR || ' does not have ngram = ' || ngram || ' words.'
        END
    )
),

_with_unknown_word AS (
    SELECT DISTINCT words
    FROM (SELECT words, unnest(words) AS word FROM _with_counts WHERE r = 0)
    ANTI JOIN word_counts(source) USING (word)
)

SELECT _with_counts.words, r, _with_unknown_word.words IS NULL AS in_vocabulary
FROM _with_counts
LEFT JOIN _with_unknown_word ON _with_counts.words = _with_unknown_word.words;
