-- One row per hit of some _counterparts that has a translation: first_position, last_position, other_doc_id, and the
-- `translation` in a source's words. It takes in one or two tokens between its words if they translate nothing else,
-- as in "pomme de terre". Any other gap is written …
CREATE OR REPLACE MACRO _translation_words(counterparts, ids, lexicon) AS TABLE
WITH _linked_tokens AS MATERIALIZED (
    SELECT *, lag(position) OVER (PARTITION BY first_position, last_position, other_doc_id ORDER BY position) AS earlier
    FROM _linked(counterparts)
),

_gaps AS MATERIALIZED (
    SELECT first_position, last_position, other_doc_id, unnest(range(earlier + 1, position)) AS position
    FROM _linked_tokens
    WHERE position - earlier IN (2, 3)
),

_taken AS (
    SELECT link.position
    FROM word_links() AS link
    SEMI JOIN _gaps USING (position)
    SEMI JOIN (
        SELECT doc_id FROM _sides() WHERE language IN (SELECT hit.language FROM query_table(counterparts) AS hit)
    ) AS own ON link.other_doc_id = own.doc_id
),

_translating AS (
    SELECT first_position, last_position, other_doc_id, position FROM _linked_tokens
    UNION ALL
    SELECT * FROM _gaps ANTI JOIN _taken USING (position)
),

_spelled_out AS MATERIALIZED (
    SELECT first_position, last_position, other_doc_id, _translating.position, entry.word
    FROM _translating
    INNER JOIN query_table(ids) AS token ON _translating.position = token.position
    INNER JOIN query_table(lexicon) AS entry ON token.id = entry.id
),

_sized AS MATERIALIZED (
    SELECT first_position, last_position, other_doc_id, any_value(word) AS translation, count(*) AS words
    FROM _spelled_out
    GROUP BY ALL
),

_of_several AS (
    SELECT
        *,
        position - lag(position) OVER (
            PARTITION BY first_position, last_position, other_doc_id ORDER BY position
        ) AS step
    FROM _spelled_out
    SEMI JOIN (SELECT * FROM _sized WHERE words > 1) AS several USING (first_position, last_position, other_doc_id)
)

SELECT * EXCLUDE (words) FROM _sized WHERE words = 1
UNION ALL
SELECT
    first_position, last_position, other_doc_id,
    string_agg(if(step > 1, '… ', '') || word, ' ' ORDER BY position) AS translation
FROM _of_several
GROUP BY first_position, last_position, other_doc_id;
