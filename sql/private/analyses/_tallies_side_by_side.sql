-- The (word, freq, reference_freq) tallies of the two sides of `keywords`. A word of a reference list that the target
-- spells only in another way, as with we’ll and we'll, is counted under the target's spelling.
CREATE OR REPLACE MACRO _tallies_side_by_side(target, reference, ngram) AS TABLE
WITH _in_target AS (
    SELECT * FROM _term_tallies(target, ngram)
),

_in_reference AS (
    SELECT * FROM _term_tallies(reference, ngram)
),

_in_doubt AS (
    SELECT respell(word) AS plain
    FROM (
        SELECT word FROM _in_target
        UNION ALL
        SELECT word FROM _in_reference
    )
    WHERE _is_list(reference) AND plain <> word
),

_target_spellings AS (
    SELECT respell(word) AS plain, list(word ORDER BY freq DESC, word) AS spellings
    FROM _in_target
    WHERE _is_list(reference) AND plain IN (SELECT _in_doubt.plain FROM _in_doubt)
    GROUP BY plain
)

SELECT word, freq, 0 AS reference_freq FROM _in_target
UNION ALL
SELECT word, 0 AS freq, entry.freq AS reference_freq FROM _in_reference AS entry WHERE NOT _is_list(reference)
UNION ALL
SELECT if(NOT list_contains(spellings, word), spellings[1], word) AS word, 0 AS freq, entry.freq AS reference_freq
FROM _in_reference AS entry
LEFT JOIN _target_spellings ON respell(entry.word) = _target_spellings.plain
WHERE _is_list(reference);
