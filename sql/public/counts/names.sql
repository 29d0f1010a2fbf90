-- One row per word, or phrase of `ngram` words, that is a name: word, freq, and as_name, the sightings that have one of
-- the `name_tokens`. Those are at least half. ANTI JOIN a ranking to it to hide names, or SEMI JOIN to keep only them.
-- Example: FROM names() ORDER BY freq DESC LIMIT 20
CREATE OR REPLACE MACRO names(source := 'tokens', ngram := 1, min_count := 1) AS TABLE
WITH _ids_to_judge AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_lexicon_to_judge AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_words_to_judge AS MATERIALIZED (SELECT * FROM _word_list('_lexicon_to_judge') WHERE freq >= min_count),

_in_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_sightings_to_judge AS NOT MATERIALIZED (
    SELECT * FROM _ngram_sightings('_ids_to_judge', '_lexicon_to_judge', '_words_to_judge', ngram)
),

_named_items AS (
    SELECT item, count(*) AS freq, count_if(is_name)::BIGINT AS as_name
    FROM _with_names('_sightings_to_judge', '_in_names', ngram - 1)
    GROUP BY item
    HAVING freq >= min_count AND _is_name(as_name, freq)
)

SELECT * FROM _spelled_items('_named_items', '_words_to_judge', ngram);
