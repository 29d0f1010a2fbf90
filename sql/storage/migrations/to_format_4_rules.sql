-- Earlier releases cut every language by the common rules, and no script without spaces into words. Their tokens stay
-- until the next change. Those that came with tags, from a user's tokenizer or in a format of tokens always stay.
CREATE TABLE _languages (doc_id BIGINT, language VARCHAR, cut_as VARCHAR);

INSERT INTO _languages
WITH _evidence AS (
    SELECT
        doc_id,
        bool_or(word_id IN (
            SELECT known.word_id FROM _words AS known
            WHERE regexp_matches(known.word, '[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Myanmar}\p{Khmer}]')
        )) AS has_unspaced,
        -- Their tokenizer made no such word, so the file marked its tokens.
        bool_or(word_id IN (
            SELECT known.word_id FROM _words AS known
            WHERE regexp_full_match(known.word, '\p{Han}\pL+|\pL+\p{Han}|\pL+[''’]|\d+\.')
        )) AS has_given_words,
        bool_or(_space_before < 2) AS has_spacing,
        count(coalesce(lemma, pos)) > 0 AS has_tags
    FROM (
        SELECT * FROM _tokens
        UNION ALL BY NAME
        SELECT NULL AS lemma, NULL AS pos WHERE FALSE
    ) AS token
    GROUP BY doc_id
)

SELECT
    doc_id,
    NULL AS language,
    CASE
        WHEN has_tags OR has_given_words THEN NULL
        WHEN json_exists(reading, 'tokenizer') OR (reading ->> 'format') IN ('conllu', 'vertical') THEN NULL
        WHEN reading IS NULL AND EXISTS (SELECT 1 FROM _history WHERE json_exists(options, 'tokenizer')) THEN NULL
        WHEN has_spacing OR (reading ->> 'format') IN ('text', 'html', 'docx', 'pdf') THEN if(has_unspaced, '?', '')
    END AS cut_as
FROM _evidence
INNER JOIN (SELECT doc_id, source_file FROM _documents) AS document USING (doc_id)
LEFT JOIN _files ON source_file = path;
