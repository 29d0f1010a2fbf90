-- One row per sentence, in order: doc_id, sentence_id, line. A space inside a token becomes `separator`.
-- It is an error if that makes two different tokens look the same.
-- Example: FROM sentence_lines() LIMIT 10
CREATE OR REPLACE MACRO sentence_lines(source := 'tokens', separator := '_') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_spellings AS MATERIALIZED (
    SELECT
        id, word, freq,
        if(regexp_matches(word, '[\s\pZ]'), array_to_string(regexp_split_to_array(word, '[\s\pZ]'), separator), word)
            AS spelled
    FROM _lexicon(source)
),

_clashes AS (
    SELECT spelled
    FROM _spellings
    SEMI JOIN (SELECT spelled FROM _spellings AS changed WHERE spelled <> word) USING (spelled)
    GROUP BY spelled
    HAVING NOT _applies(
        CASE
            WHEN count(freq) > 1
                THEN 'Two different tokens would both be written ' || spelled || '. Choose another separator.'
        END
    )
),

_lines AS (
    SELECT doc_id, sentence_id, array_to_string(_ordered_list(spelled, position), ' ') AS line
    FROM _streamed('_source_ids')
    INNER JOIN _spellings USING (id)
    GROUP BY doc_id, sentence_id
)

SELECT _lines.*
FROM _lines
INNER JOIN _sentences('_source_ids') AS sentence
    ON _lines.doc_id IS NOT DISTINCT FROM sentence.doc_id AND _lines.sentence_id = sentence.sentence_id
ANTI JOIN _clashes ON TRUE
ORDER BY sentence.place;
