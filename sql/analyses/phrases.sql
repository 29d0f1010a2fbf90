-- One row per n-gram of `shortest` to `longest` words (at most 7) seen `min_count` times or more: phrase, words, freq,
-- docs, conservative_mi, weakest_split, fragment. Each cut into two parts is scored as a pair, and the lowest score
-- counts; `weakest_split` is the number of words before that cut. `fragment` is true where one longer n-gram
-- holds more than three quarters of the occurrences, as "New York Stock Exchange" does for "York Stock Exchange".
CREATE OR REPLACE MACRO phrases(
    source := 'tokens', confidence := 0.99, shortest := 3, longest := 4, min_count := 2
) AS TABLE
WITH _repeated AS MATERIALIZED (
    SELECT * FROM _counts_up_to(source, longest + 1) WHERE freq >= min_count
),

_cuts AS (
    SELECT words, freq, docs, unnest(range(1, len(words))) AS cut
    FROM _repeated
    WHERE len(words) BETWEEN shortest AND longest
),

_cut_counts AS MATERIALIZED (
    SELECT
        _cuts.words,
        _cuts.docs,
        cut,
        _cuts.freq AS n12,
        before_cut.freq AS n1,
        after_cut.freq AS n2,
        (SELECT count(*) FROM _source(source)) AS n
    FROM _cuts
    INNER JOIN _repeated AS before_cut ON list_slice(_cuts.words, 1, cut) = before_cut.words
    INNER JOIN _repeated AS after_cut ON list_slice(_cuts.words, cut + 1, -1) = after_cut.words
),

_weakest AS (
    SELECT
        words,
        n12 AS freq,
        docs,
        min(scored.conservative_mi) AS conservative_mi,
        arg_min(cut, (scored.conservative_mi, cut)) AS weakest_split
    FROM _with_mi('_cut_counts', confidence) AS scored
    GROUP BY words, n12, docs
),

_extensions AS (
    SELECT shorter AS words, max(freq) AS longer_freq
    FROM (
        SELECT unnest([list_slice(words, 1, -2), list_slice(words, 2, -1)]) AS shorter, freq
        FROM _repeated
        WHERE len(words) > shortest AND freq > 1
    )
    GROUP BY shorter
)

SELECT array_to_string(words, ' ') AS phrase, _weakest.*, coalesce(longer_freq > 0.75 * freq, FALSE) AS fragment
FROM _weakest
LEFT JOIN _extensions USING (words)
UNION ALL BY NAME
SELECT NULL AS phrase
WHERE NOT _applies(
    CASE WHEN NOT (shortest BETWEEN 2 AND longest AND longest <= 7) THEN 'Choose 2 <= shortest <= longest <= 7.' END
);
