-- The hits whose segment has a side in a language, and at least the `min_score`, each with its `translation` there.
-- That is NULL if no word translates the hit. It is spelled by the source `other` and, with `ignore_case`, in its
-- commonest case. Only hits in `from_language` count, which by default is the first of `language_of_hits`.
-- Example: WITH found AS (FROM phrase_hits('time')) FROM translation_hits('found', 'de')
CREATE OR REPLACE MACRO translation_hits(
    hits, to_language, from_language := NULL, other := 'tokens', ignore_case := TRUE, min_score := 0
) AS TABLE
WITH _other_ids AS NOT MATERIALIZED (SELECT * FROM _ids(other)),

_other_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(other)),

_in_any_language AS MATERIALIZED (SELECT * FROM _counterparts(hits, to_language)),

_hit_languages AS (SELECT * FROM language_of_hits('_in_any_language')),

_translated_hits AS MATERIALIZED (
    SELECT *
    FROM _in_any_language
    WHERE
        score >= min_score
        AND language = coalesce(from_language, (SELECT arg_min(language, standing) FROM _hit_languages))
),

_found_translations AS MATERIALIZED (
    SELECT * RENAME (translation AS spelling)
    FROM _translation_words('_translated_hits', '_other_ids', '_other_lexicon')
)

SELECT doc_id, sentence_id, first_position, last_position, segment_id, usual AS translation
FROM _translated_hits
LEFT JOIN _found_translations USING (first_position, last_position, other_doc_id)
LEFT JOIN _usual_spellings('_found_translations', ignore_case) USING (spelling)
ANTI JOIN (
    SELECT TRUE AS refused
    FROM (SELECT list(language ORDER BY place) AS codes FROM aligned_languages())
    WHERE NOT _applies(
        CASE
            WHEN list_contains(codes, to_language) IS NOT TRUE
                THEN concat('No text is aligned in the language ', to_language, '. aligned_languages() has the codes.')
        END
    )
) ON TRUE;
