-- One row per occurrence of a typed phrase in some _ids: doc_id, sentence_id, first_position, last_position.
CREATE OR REPLACE MACRO _hits(phrase, ids, lexicon) AS TABLE
WITH _possible_readings AS MATERIALIZED (
    SELECT DISTINCT unnest(_phrase_readings(fold_case(nfc_normalize(phrase)))) AS words
),

_fitting_ids AS (
    SELECT id, _spelling
    FROM (SELECT id, fold_case(word) AS _spelling FROM query_table(lexicon))
    WHERE _spelling IN (SELECT unnest(words) FROM _possible_readings)
    OR (_is_unspaced(phrase) AND contains(_typed_letters(phrase), _spelling))
),

_their_ids AS MATERIALIZED (SELECT * FROM _few('_fitting_ids')),

_pieces AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, _spelling FROM query_table(ids) INNER JOIN _their_ids USING (id)
),

_readings AS (
    SELECT row_number() OVER () AS reading, words
    FROM _possible_readings
    WHERE
        list_has_all((SELECT list(DISTINCT piece._spelling) FROM _pieces AS piece), words)
        AND _may_be_cut_as(lower(phrase), words)
),

_sought AS (
    SELECT reading, len(words) AS length, unnest(words) AS _spelling, unnest(range(len(words))) AS steps FROM _readings
),

_complete AS (
    SELECT doc_id, sentence_id, position - steps AS first_position, max(position) AS reaches
    FROM _pieces
    INNER JOIN _sought USING (_spelling)
    GROUP BY reading, length, doc_id, sentence_id, first_position
    HAVING count(*) = length
),

_any_reading AS (
    SELECT doc_id, sentence_id, first_position, max(reaches) AS last_position
    FROM _complete
    GROUP BY doc_id, sentence_id, first_position
)

-- `query_table` cannot choose between these, as the phrase may be a column of the caller's.
SELECT doc_id, sentence_id, position AS first_position, position AS last_position
FROM _pieces
WHERE _is_one_word(phrase) AND _spelling = fold_case(nfc_normalize(phrase))
UNION ALL
SELECT * FROM _any_reading WHERE NOT (_is_one_word(phrase) OR _is_unspaced(phrase))
UNION ALL
SELECT * FROM _unspaced_hits(_typed_letters(phrase), '_pieces');
