-- One row per token of some _with_grammar that has a lemma in any case or, given `hits`, is the head of one: doc_id,
-- position, pos, its `own_lemma`, where it or its hit `opens` and `closes`, and the lemma that was `typed`, as `word`.
CREATE OR REPLACE MACRO _lemma_uses(typed, parsed, hits) AS TABLE
WITH _of_lemma AS (
    SELECT *, position AS first_position, position AS last_position
    FROM query_table(parsed)
    WHERE fold_case(lemma) = fold_case(nfc_normalize(typed))
),

_in_hits AS (
    SELECT
        token.*, first_position, last_position,
        list(head) OVER (PARTITION BY token.doc_id, first_position, last_position) AS heads
    FROM query_table(parsed) AS token
    INNER JOIN query_table(hits) USING (doc_id, sentence_id)
    WHERE position BETWEEN first_position AND last_position
),

-- A head hangs on nothing in its hit. Of several, it is one that something there hangs on, and else the last word.
_of_hits AS (
    SELECT *
    FROM _in_hits
    QUALIFY row_number() OVER (
        PARTITION BY doc_id, first_position, last_position
        ORDER BY
            (head BETWEEN first_position AND last_position) IS TRUE, list_contains(heads, position) DESC,
            is_word(lemma) DESC, position DESC
    ) = 1
)

SELECT
    doc_id, position, pos, lemma AS own_lemma, min(first_position) AS opens, max(last_position) AS closes,
    typed AS word
FROM query_table(if(hits IS NULL, '_of_lemma', '_of_hits'))
GROUP BY doc_id, position, pos, lemma;
