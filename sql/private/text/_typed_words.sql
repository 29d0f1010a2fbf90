-- One row per phrase of a list: its `place` from 0, and the `words` that a text with some vocabulary would have for it.
-- It is cut as raw text is. What the vocabulary has as one word stays whole, as it may be a tag, or cut by other rules.
-- In place of the rules of a language, the vocabulary tells where else it is cut.
-- Where the vocabulary has no capital letter, the phrase loses its own.
CREATE OR REPLACE MACRO _typed_words(phrases, vocabulary) AS TABLE
WITH _typed AS (
    SELECT unnest(range(len(phrases))) AS place, _split_phrase(unnest(phrases)) AS runs
),

_casing AS (
    SELECT NOT EXISTS (SELECT 1 FROM query_table(vocabulary) AS known WHERE known.word <> lower(known.word)) AS folds
),

_both_readings AS (
    SELECT
        place,
        step,
        if(folds, fold_case(run), run) AS whole,
        list_transform(split_tokens(run), lambda piece: if(folds, fold_case(piece), piece)) AS cut
    FROM (SELECT place, unnest(runs) AS run, unnest(range(len(runs))) AS step FROM _typed), _casing
),

_known_parts AS (
    SELECT coalesce(list(known.word ORDER BY length(known.word) DESC, known.word), []) AS parts
    FROM query_table(vocabulary) AS known
    WHERE known.word IN (
        SELECT unnest(flatten(list_transform(typed.cut, lambda piece: _possible_parts(piece))))
        FROM _both_readings AS typed
    )
),

_read AS (
    SELECT
        place,
        flatten(list(
            CASE
                WHEN known.word IS NOT NULL OR whole IN ('<s>', '</s>', '<unk>') OR len(cut) = 0 THEN [whole]
                ELSE flatten(list_transform(cut, lambda piece: _in_parts(piece, parts)))
            END
            ORDER BY step
        )) AS words
    FROM _both_readings
    CROSS JOIN _known_parts
    LEFT JOIN query_table(vocabulary) AS known ON whole = known.word
    GROUP BY place
)

SELECT place, coalesce(words, []) AS words FROM _typed LEFT JOIN _read USING (place);
