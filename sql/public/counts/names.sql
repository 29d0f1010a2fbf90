-- One row per word, or phrase of `ngram` words, that is a name: word, freq, and as_name, the sightings that have one of
-- the `name_tokens`. Those are at least half. ANTI JOIN a ranking to it to hide names, or SEMI JOIN to keep only them.
CREATE OR REPLACE MACRO names(source := 'tokens', ngram := 1, min_count := 1) AS TABLE
WITH _ids_to_judge AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_words_to_judge AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_in_names AS MATERIALIZED (
    SELECT * FROM name_tokens(source)
)

SELECT * FROM _names('_ids_to_judge', '_words_to_judge', '_in_names', ngram, min_count);
