-- One row per passage that occurs more than once, those in the most documents first: docs, copies, tokens, the `ref`
-- of its first copy, and its first 40 tokens as `text`. That copy is a hit too: doc_id, sentence_id, first_position,
-- last_position. A passage ends where its number of copies changes. `top_n` of 0 means all.
-- The source must be a part of the corpus.
-- Example: FROM repeated_passages(top_n := 10)
CREATE OR REPLACE MACRO repeated_passages(source := 'tokens', top_n := 0) AS TABLE
WITH _compared AS NOT MATERIALIZED (
    SELECT * FROM _stored_sentences(source)
),

_listed_passages AS MATERIALIZED (
    SELECT
        *,
        last_position - first_position + 1 AS tokens,
        first_position AS starts,
        least(last_position, first_position + 39) AS ends,
        row_number() OVER (ORDER BY docs DESC, tokens DESC, first_position) AS place
    FROM _first_copies('_compared')
    QUALIFY top_n = 0 OR place <= top_n
),

_openings AS (
    SELECT
        place,
        _trimmed(string_agg(if(space = 0, '', ' ') || written, '' ORDER BY position)) AS opening,
        max(ref) AS ref
    FROM _stored_text('_listed_passages')
    GROUP BY place
)

SELECT
    docs,
    copies,
    tokens,
    ref,
    opening || if(ends < last_position, ' …', '') AS text,
    doc_id,
    sentence_id,
    first_position,
    last_position
FROM _listed_passages
INNER JOIN _openings USING (place)
ANTI JOIN _foreign_source(source) ON TRUE
ORDER BY place;
