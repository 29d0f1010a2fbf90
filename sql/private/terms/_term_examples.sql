-- The _examples of some (term, word) among their _term_sightings, with the word as their item.
CREATE OR REPLACE MACRO _term_examples(sightings, shown, ids, lexicon, examples) AS TABLE
WITH _of_shown AS (
    SELECT doc_id, sentence_id, first_position, last_position, word AS item
    FROM query_table(sightings)
    INNER JOIN _few(shown) USING (term)
    WHERE examples > 0
    -- An example of "turbine" is not one of "wind turbine", if it can be helped.
    QUALIFY earlier IS NULL OR count(earlier) OVER (PARTITION BY term) = count(*) OVER (PARTITION BY term)
),

_winning_hits AS MATERIALIZED (SELECT * FROM _few('_of_shown')),

_in_sentences AS (
    SELECT *
    FROM _winning_hits
    INNER JOIN (
        SELECT doc_id, sentence_id, min(position) AS starts, max(position) AS ends
        FROM query_table(ids)
        SEMI JOIN _winning_hits AS hit USING (doc_id, sentence_id)
        GROUP BY doc_id, sentence_id
    ) USING (doc_id, sentence_id)
)

SELECT * FROM _examples('_in_sentences', ids, lexicon, examples, TRUE);
