-- One row per occurrence in some _whole_words of a `form` that stands for an `item`, whatever its tags: doc_id,
-- sentence_id, position, the `last_place` that it reaches, and that item. A form is one to four words in lower case.
CREATE OR REPLACE MACRO _form_sightings(forms, words) AS TABLE
WITH _cut_forms AS MATERIALIZED (
    SELECT item, list_transform(string_split(form, ' '), lambda piece: hash(piece)) AS keys FROM query_table(forms)
),

_roles AS (
    SELECT key, bool_or(len(keys) > 1) AS is_in_phrase FROM (SELECT keys, unnest(keys) AS key FROM _cut_forms)
    GROUP BY key
),

_form_words AS MATERIALIZED (
    SELECT doc_id, sentence_id, place AS position, whole.position AS starts, key AS word, is_in_phrase
    FROM _streamed(words) AS whole
    INNER JOIN _roles USING (key)
),

_phrase_words AS (SELECT * FROM _form_words WHERE is_in_phrase),

_possible_forms AS (
    SELECT doc_id, sentence_id, position, starts, 1 AS length, word AS key FROM _form_words
    UNION ALL
    SELECT
        doc_id, sentence_id, position, starts, length,
        hash(w1, w2, if(length > 2, w3, NULL), if(length > 3, w4, NULL)) AS key
    FROM (
        SELECT *, unnest([2, 3, 4][:1 + (w3 IS NOT NULL)::INTEGER + (w4 IS NOT NULL)::INTEGER]) AS length
        FROM _runs('_phrase_words', 4)
        WHERE w2 IS NOT NULL
    )
)

SELECT doc_id, sentence_id, starts AS position, seen.position + length - 1 AS last_place, item
FROM _streamed('_possible_forms') AS seen
INNER JOIN (
    SELECT item, if(len(keys) = 1, keys[1], hash(keys[1], keys[2], keys[3], keys[4])) AS key FROM _cut_forms
) USING (key);
