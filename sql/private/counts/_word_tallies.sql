-- The (word, freq) counts of a source, in which a word has a row for each id that is read as it.
CREATE OR REPLACE MACRO _word_tallies(source) AS TABLE
WITH _tallied_rows AS NOT MATERIALIZED (
    SELECT * FROM _rows(source)
),

_spellings AS NOT MATERIALIZED (
    SELECT * FROM _vocabulary(source)
)

SELECT word, freq
FROM (
    SELECT word, freq, TRUE AS is_stored FROM _spellings
    UNION ALL
    SELECT _spellings.word, tally.freq, FALSE AS is_stored
    FROM _spellings
    INNER JOIN (SELECT _id, count(*) AS freq FROM _tallied_rows WHERE _kind <> 'word' GROUP BY _id) AS tally
        ON _spellings.word_id = tally._id
    UNION ALL
    SELECT _word AS word, count(*) AS freq, FALSE AS is_stored
    FROM _tallied_rows
    WHERE _kind = 'word' AND _word IS NOT NULL
    GROUP BY _word
)
WHERE is_stored = (_is_stored(source) OR _is_stored_in_lower_case(source));
