-- A source's tokens with lemma, pos, head and deprel. Where it has no dependencies, the tags suggest them, and a word
-- without a lemma is its own. Given a `typed` lemma, only the sentences that have it in any case, or else `hits`.
-- Given none, a text without tags or dependencies has no links, and so no rows.
CREATE OR REPLACE MACRO _with_grammar(source, typed := NULL, hits := NULL) AS TABLE
WITH _annotated_ids AS NOT MATERIALIZED (
    SELECT * FROM _ids(source)
    UNION ALL BY NAME
    SELECT NULL::VARCHAR AS lemma, NULL::VARCHAR AS pos, NULL::BIGINT AS head, NULL::VARCHAR AS deprel WHERE FALSE
),

_annotated_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_kinds_of_annotation AS MATERIALIZED (
    SELECT
        (EXISTS (SELECT 1 FROM _annotated_ids WHERE deprel IS NOT NULL)) AS is_parsed,
        (EXISTS (SELECT 1 FROM _annotated_ids WHERE lemma IS NOT NULL)) AS has_lemmas,
        (EXISTS (SELECT 1 FROM _annotated_ids WHERE pos IS NOT NULL)) AS has_tags
),

_of_lemma AS (
    SELECT doc_id, sentence_id FROM _annotated_ids WHERE fold_case(lemma) = fold_case(nfc_normalize(typed))
    UNION ALL
    SELECT doc_id, sentence_id
    FROM _annotated_ids
    SEMI JOIN (
        SELECT id
        FROM _annotated_lexicon
        SEMI JOIN (SELECT 1 FROM _kinds_of_annotation WHERE NOT has_lemmas) ON TRUE
        WHERE fold_case(word) = fold_case(nfc_normalize(typed))
    ) USING (id)
),

_their_sentences AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, id, lemma, pos, head, deprel
    FROM _annotated_ids
    SEMI JOIN query_table(coalesce(hits, '_of_lemma')) USING (doc_id, sentence_id)
),

_to_link AS NOT MATERIALIZED (SELECT * FROM query_table(if(typed IS NULL, '_annotated_ids', '_their_sentences'))),

_in_words AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, entry.word, if(has_lemmas, lemma, entry.word) AS lemma, pos, head, deprel
    FROM _to_link
    INNER JOIN (
        SELECT *
        FROM _annotated_lexicon, _kinds_of_annotation
        WHERE if(is_parsed, NOT has_lemmas, has_tags OR typed IS NOT NULL)
    ) AS entry USING (id)
),

_tagged_only AS (SELECT * FROM _in_words SEMI JOIN (SELECT 1 FROM _kinds_of_annotation WHERE NOT is_parsed) ON TRUE)

SELECT doc_id, sentence_id, position, lemma, pos, head, deprel
FROM _to_link
SEMI JOIN (SELECT 1 FROM _kinds_of_annotation WHERE is_parsed AND has_lemmas) ON TRUE
UNION ALL
SELECT * EXCLUDE (word) FROM _in_words SEMI JOIN (SELECT 1 FROM _kinds_of_annotation WHERE is_parsed) ON TRUE
UNION ALL
SELECT * EXCLUDE (word) FROM _parsed_by_tags('_tagged_only');
