-- One row per id that a source may have: id, word, freq. `freq` is NULL for a word that it lacks. In lower case several
-- ids are one word, and just one of them has its count.
CREATE OR REPLACE MACRO _lexicon(source) AS TABLE
WITH _tallied AS NOT MATERIALIZED (
    SELECT id FROM _ids(source)
),

_of_the_corpus AS NOT MATERIALIZED (
    SELECT word_id, word, freq
    FROM _stored('_words')
    WHERE _is_whole(source, 'tokens') OR _is_whole(source, 'lower_ids')
    UNION ALL
    SELECT word_id, word, tally.freq
    FROM _stored('_words')
    LEFT JOIN (SELECT try_cast(id AS INTEGER) AS word_id, count(*) AS freq FROM _tallied GROUP BY 1) AS tally
        USING (word_id)
    WHERE _has_ids(source) AND NOT (_is_whole(source, 'tokens') OR _is_whole(source, 'lower_ids'))
)

SELECT id, id::VARCHAR AS word, count(*) AS freq FROM _tallied WHERE NOT _has_ids(source) GROUP BY 1
UNION ALL
SELECT word_id AS id, word, freq FROM _of_the_corpus WHERE NOT _has_column(source, ['lower_id'])
UNION ALL
SELECT id, word, freq FROM _in_lower_case('_of_the_corpus') WHERE _has_column(source, ['lower_id']);
