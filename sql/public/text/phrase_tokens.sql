-- The tokens that a source would have for each of a list of typed `phrases`. One row per phrase: place (from 0), words.
-- A phrase is cut as raw text is, but what the source has as one token stays whole. If the source has no capital
-- letters, the phrase is put in lower case.
-- Example: FROM phrase_tokens(['Yes, it is'])
CREATE OR REPLACE MACRO phrase_tokens(phrases, source := 'tokens') AS TABLE
WITH _words_in_use AS MATERIALIZED (
    SELECT word FROM _lexicon(source) WHERE freq > 0
)

SELECT * FROM _typed_words(phrases, '_words_in_use') ORDER BY place;
