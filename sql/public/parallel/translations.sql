-- One row per translation of a word or phrase, or of some `hits`, the commonest first: word, translation, freq, docs,
-- total, share, share_lower, share_upper, part. The translation NULL counts the hits that have none.
-- With neither, it is a glossary of every word of the source, in the order of `share_lower`. By default that leaves out
-- punctuation, and pairs that were seen once. `groups` names a relation with doc_id and `part`, and each part has its
-- own `top_n` rows (0 for all). The other arguments are those of `translation_hits`.
-- Example: FROM translations('time', 'de')
CREATE OR REPLACE MACRO translations(
    phrase := NULL, to_language := NULL, source := 'tokens', hits := NULL, from_language := NULL, other := 'tokens',
    ignore_case := TRUE, min_score := 0, groups := NULL, confidence := 0.99, top_n := 0, min_count := NULL,
    words_only := NULL, stop_words := []
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_of_the_phrase AS (SELECT * FROM _hits(phrase, '_source_ids', '_source_lexicon')),

_each_token AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position AS first_position, position AS last_position FROM _source_ids
),

_asked_hits AS NOT MATERIALIZED (
    SELECT DISTINCT doc_id, sentence_id, first_position, last_position
    FROM query_table(coalesce(hits, if(phrase IS NULL, '_each_token', '_of_the_phrase')))
),

_with_translations AS MATERIALIZED (
    SELECT doc_id, first_position AS position, translation
    FROM translation_hits('_asked_hits', to_language, from_language, other, ignore_case, min_score)
),

_for_one_query AS (SELECT *, coalesce(phrase::VARCHAR, '') AS word FROM _with_translations),

_headwords AS MATERIALIZED (
    SELECT hit.*, entry.word AS spelling
    FROM _with_translations AS hit
    INNER JOIN _source_ids AS token ON hit.position = token.position
    INNER JOIN _source_lexicon AS entry ON token.id = entry.id
),

_for_each_word AS (
    SELECT doc_id, position, translation, usual AS word
    FROM _headwords
    INNER JOIN _usual_spellings('_headwords', ignore_case) USING (spelling)
),

_translation_sightings AS MATERIALIZED (
    SELECT * FROM query_table(if(phrase IS NULL AND hits IS NULL, '_for_each_word', '_for_one_query'))
),

_listed_translations AS MATERIALIZED (
    SELECT *, phrase IS NULL AND hits IS NULL AS is_glossary, [floor(a), ceil(a), floor(b), ceil(b)] AS rounded
    FROM _translation_shares('_translation_sightings', '_source_ids', groups, confidence)
    WHERE
        freq >= coalesce(min_count, if(is_glossary, 2, 1))
        AND (NOT is_glossary OR _is_listed(word, coalesce(words_only, TRUE), stop_words))
        AND (NOT is_glossary OR translation IS NOT NULL)
        AND _is_listed(translation, coalesce(words_only, is_glossary), stop_words)
),

_share_bounds AS MATERIALIZED (
    SELECT rounded, _share_lower(a, b, confidence) AS share_lower, _share_upper(a, b, confidence) AS share_upper
    FROM (SELECT rounded, any_value(a) AS a, any_value(b) AS b FROM _listed_translations GROUP BY rounded)
),

_ranked_translations AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY part_number
            ORDER BY translation IS NULL, if(is_glossary, share_lower, 0) DESC, freq DESC, word, translation
        ) AS standing
    FROM _listed_translations
    INNER JOIN _share_bounds USING (rounded)
)

SELECT nullif(word, '') AS word, translation, freq, docs, total, freq / total AS share, share_lower, share_upper, part
FROM _ranked_translations
WHERE coalesce(standing <= row_limit(top_n, 0), TRUE) OR translation IS NULL
ORDER BY part_number, standing;
