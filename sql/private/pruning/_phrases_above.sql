-- The _phrases that are no fragments and that a ranking may list, with their `_score` by a measure, but for some of
-- those that score below `lowest`.
CREATE OR REPLACE MACRO _phrases_above(
    ids, lexicon, listed, witnesses, marks, lowest, measure, confidence, shortest, longest, min_count, min_docs, names
) AS TABLE
WITH _promising_ends AS MATERIALIZED (
    SELECT *
    FROM _phrase_ends(ids, lexicon, listed, witnesses, measure, confidence, shortest, longest, min_count, lowest)
)

SELECT * EXCLUDE (as_name), COLUMNS(lambda name: name = measure) AS _score
FROM _phrases(ids, lexicon, listed, '_promising_ends', witnesses, marks, confidence, shortest, longest, min_count)
WHERE NOT fragment AND docs >= min_docs AND _is_wanted(as_name, freq, names);
