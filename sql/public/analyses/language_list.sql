-- A frequency list for `keywords` and `terms`, from the (word, share) rows of a published one such as wordfreq's: word,
-- freq. A bound needs counts, so the shares are taken as those of a corpus of `words` words. Such a list folds more
-- than case, and cuts at hyphens, so the words of the `target` are looked up as it would spell them. It has no
-- punctuation, so it gets as much as the target has. Otherwise every word would seem rarer there.
-- Example: WITH shares (word, share) AS (VALUES ('the', 0.05), ('time', 0.002)) FROM language_list('shares', 'tokens')
CREATE OR REPLACE MACRO language_list(shares, target, words := 10000000) AS TABLE
WITH _published AS MATERIALIZED (
    SELECT word, round(share * words)::BIGINT AS freq
    FROM query_table(shares)
    WHERE share * words >= 0.5 AND is_word(word)
),

_in_target AS MATERIALIZED (SELECT * FROM _side_words(target)),

_forms_here AS MATERIALIZED (
    -- A clitic that the target has cut off is counted from the list's whole words, when the two sides are made alike.
    SELECT word AS form FROM _in_target WHERE is_word(word) AND NOT regexp_full_match(word, _clitic())
)

SELECT form AS word, freq FROM _estimated_counts('_forms_here', '_published') WHERE freq > 0
UNION ALL
SELECT * FROM _published WHERE _caseless(word) NOT IN (SELECT _caseless(form) FROM _forms_here)
UNION ALL
SELECT '.' AS word, coalesce(round(words * (sum(freq) / sum(freq) FILTER (WHERE is_word(word)) - 1)), 0)::BIGINT AS freq
FROM _in_target;
