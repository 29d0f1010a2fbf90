-- The tokens of any source in one shape: its own columns, and an `id` that `_lexicon` spells. Gaps are left out.
-- The id is the corpus's number for the word if the source has that, and otherwise the word itself.
-- For the whole corpus, `_next_id` is an INTEGER: the id of the sentence's next token. It stays true for as long as no
-- sentence loses a token.
CREATE OR REPLACE MACRO _ids(source) AS TABLE
WITH _given_tokens AS NOT MATERIALIZED (
    SELECT * FROM query_table(source)
    UNION ALL BY NAME
    SELECT
        NULL AS word, NULL AS word_id, NULL AS lower_id, NULL AS form, NULL AS _next_id,
        NULL::BOOLEAN AS is_repeated, NULL::BOOLEAN AS doc_is_witness
    WHERE FALSE
)

SELECT *
FROM (
    SELECT
        -- Unlike CASE, this lets the two choices differ in type.
        { 'number': try_cast(coalesce(word_id, lower_id) AS INTEGER), 'word': word::VARCHAR }[
            if(_has_ids(source), 'number', 'word')
        ] AS id,
        * REPLACE (
            { 'known': _next_id::INTEGER, 'unknown': NULL::VARCHAR }[
                if(_is_whole(source, lower(source)), 'known', 'unknown')
            ] AS _next_id
        )
    FROM _stored_or(source, '_tokens', '_given_tokens', view_name := lower(source))
)
WHERE id IS NOT NULL;
