-- The _cased_ids that are tagged as proper nouns or as words of a title, or lie in an entity that is no date or amount.
CREATE OR REPLACE MACRO _annotated_names(cased, lexicon) AS TABLE
WITH _typed_spans AS (
    SELECT * FROM _stored('_spans')
    UNION ALL BY NAME
    SELECT NULL AS kind, NULL AS ne_type WHERE FALSE
),

_entity_places AS (
    SELECT unnest(range(first_position, last_position + 1)) AS position
    FROM _typed_spans
    WHERE
        kind::VARCHAR = 'ne'
        AND NOT regexp_full_match(coalesce(ne_type::VARCHAR, ''), '(?i)date|time|percent|money|quantity|(or|car)dinal')
),

-- The word must agree too, as the source may be another text than the corpus.
_entity_tokens AS (
    SELECT position, own.id
    FROM (SELECT position, word_id FROM _stored('_tokens'))
    SEMI JOIN _entity_places USING (position)
    INNER JOIN _stored('_words') USING (word_id)
    INNER JOIN query_table(lexicon) AS own USING (word)
)

SELECT doc_id, sentence_id, position
FROM query_table(cased)
WHERE regexp_matches(pos, '(?i)^(propn|nnps?|np[sp0-9]?|ne|nam)([-+$]|$)|-tl')
UNION ALL
SELECT doc_id, sentence_id, position FROM query_table(cased) SEMI JOIN _entity_tokens USING (position, id);
