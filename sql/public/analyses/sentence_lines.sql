-- One row per sentence, in order: doc_id, sentence_id, line. A space inside a token becomes `separator`.
-- It is an error if that makes two different tokens look the same.
-- Example: FROM sentence_lines() LIMIT 10
CREATE OR REPLACE MACRO sentence_lines(source := 'tokens', separator := '_') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_line_tokens AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, word FROM _source_words
),

_spellings AS (
    SELECT word, array_to_string(regexp_split_to_array(word, '[\s\pZ]'), separator) AS spelled
    FROM (SELECT DISTINCT word FROM _line_tokens)
    QUALIFY _applies(
        CASE
            WHEN count(*) OVER (PARTITION BY spelled) > 1
                THEN 'Two different tokens would both be written ' || spelled || '. Choose another separator.'
        END
    )
),

_lines AS (
    SELECT doc_id, sentence_id, string_agg(spelled, ' ' ORDER BY position) AS line
    FROM _line_tokens
    INNER JOIN _spellings USING (word)
    GROUP BY doc_id, sentence_id
)

SELECT _lines.*
FROM _lines
INNER JOIN _sentences('_line_tokens') AS sentence
    ON _lines.doc_id IS NOT DISTINCT FROM sentence.doc_id AND _lines.sentence_id = sentence.sentence_id
ORDER BY sentence.place;
