-- The rows of `keywords` with their `standing`, for two sides that are alike. Each has ids, a lexicon and a list.
CREATE OR REPLACE MACRO _keyness(
    target, our_ids, our_lexicon, our_list, reference, their_ids, their_lexicon, their_entries, confidence, ngram,
    top_n, measure, min_count, min_docs, words_only, stop_words, names
) AS TABLE
WITH _our_extents AS MATERIALIZED (SELECT * FROM _document_extents(our_ids, NULL)),

_their_extents AS MATERIALIZED (SELECT * FROM _document_extents(their_ids, NULL)),

_word_counts AS NOT MATERIALIZED (
    SELECT word, freq AS ours, 0 AS theirs FROM query_table(our_lexicon) WHERE freq IS NOT NULL
    UNION ALL
    SELECT word, 0 AS ours, freq AS theirs FROM query_table(their_lexicon) WHERE freq IS NOT NULL
),

_words_of_both AS MATERIALIZED (
    SELECT (row_number() OVER ())::INTEGER AS id, word FROM (SELECT DISTINCT word FROM _word_counts)
),

_our_phrases AS MATERIALIZED (
    SELECT doc_id, position, is_repeated, item FROM _ngram_sightings(our_ids, our_lexicon, '_words_of_both', ngram)
),

_their_phrases AS MATERIALIZED (
    SELECT doc_id, position, is_repeated, item FROM _ngram_sightings(their_ids, their_lexicon, '_words_of_both', ngram)
),

_phrases_to_spell AS (
    SELECT item, item AS spelled_item, count_if(is_ours)::BIGINT AS ours, count(*) - ours AS theirs
    FROM (
        SELECT item, TRUE AS is_ours FROM _our_phrases
        UNION ALL
        SELECT item, FALSE AS is_ours FROM _their_phrases
    )
    GROUP BY item
    HAVING ours >= min_count OR _is_list(target) OR _is_list(reference) OR EXISTS (SELECT 1 FROM query_table(our_list))
),

_spelled_phrases AS MATERIALIZED (SELECT * FROM _spelled_items('_phrases_to_spell', '_words_of_both', ngram)),

_phrase_counts AS NOT MATERIALIZED (
    SELECT word, ours, theirs FROM _spelled_phrases
    UNION ALL
    -- The others count only towards the sizes.
    SELECT
        NULL AS word,
        (SELECT count(*) FROM _our_phrases) - coalesce(sum(ours), 0)::BIGINT AS ours,
        (SELECT count(*) FROM _their_phrases) - coalesce(sum(theirs), 0)::BIGINT AS theirs
    FROM _spelled_phrases
),

_known_counts AS NOT MATERIALIZED (
    SELECT * FROM query_table(if(ngram = 1, '_word_counts', '_phrase_counts'))
    UNION ALL
    SELECT word, freq AS ours, 0 AS theirs FROM query_table(our_list)
),

_our_counts AS NOT MATERIALIZED (SELECT word, ours AS freq FROM _known_counts WHERE ours > 0),

_their_list AS MATERIALIZED (SELECT * FROM _as_spelled_in(their_entries, '_our_counts', _is_list(reference))),

_side_by_side AS MATERIALIZED (
    SELECT word, 1 AS part_number, sum(ours)::BIGINT AS freq, sum(theirs)::BIGINT AS reference_freq
    FROM (
        SELECT * FROM _known_counts
        UNION ALL
        SELECT word, 0 AS ours, freq AS theirs FROM _their_list
    )
    GROUP BY word
),

_both_sizes AS MATERIALIZED (
    SELECT 1 AS part_number, coalesce(sum(freq), 0)::BIGINT AS n1, coalesce(sum(freq + reference_freq), 0)::BIGINT AS n
    FROM _side_by_side
    HAVING _valid_ngram(ngram) AND _applies(
        CASE
            WHEN n1 = 0 THEN 'The target has no words. Choose a part of the corpus that has some.'
            WHEN n = n1 THEN 'The reference has no words. Choose a reference that has some.'
        END
    )
),

_frequent_enough AS (SELECT * FROM _side_by_side WHERE freq >= min_count AND word IS NOT NULL),

_listable AS NOT MATERIALIZED (SELECT * FROM _listed_items('_frequent_enough', ngram <> 1, words_only, stop_words)),

_their_text AS NOT MATERIALIZED (SELECT * FROM _side(reference) WHERE NOT _is_list(reference)),

_judged AS (
    SELECT * FROM _wanted_items('_listable', target, ngram, greatest(min_count, 1), names) WHERE freq > 0
    UNION ALL
    SELECT * FROM _wanted_items('_listable', '_their_text', ngram, 1, names) WHERE freq = 0 AND min_count = 0
),

_eligible AS MATERIALIZED (SELECT * FROM query_table(coalesce(_if_names(names, '_judged'), '_listable'))),

_key_words AS MATERIALIZED (
    SELECT *, (row_number() OVER ())::INTEGER AS id
    FROM _key_candidates('_eligible', '_both_sizes', measure, if(min_docs > 1, 0, top_n), confidence)
),

_key_phrases AS MATERIALIZED (SELECT spelled_item, id FROM _spelled_phrases INNER JOIN _key_words USING (word)),

_our_key_words AS (SELECT * FROM _ngram_sightings(our_ids, our_lexicon, '_key_words', 1)),

_their_key_words AS (SELECT * FROM _ngram_sightings(their_ids, their_lexicon, '_key_words', 1)),

_our_key_phrases AS (
    SELECT doc_id, position, is_repeated, id AS item FROM _our_phrases INNER JOIN _key_phrases ON item = spelled_item
),

_their_key_phrases AS (
    SELECT doc_id, position, is_repeated, id AS item FROM _their_phrases INNER JOIN _key_phrases ON item = spelled_item
),

_our_spread AS (
    SELECT *
    FROM _side_spread(
        '_key_words', if(ngram = 1, '_our_key_words', '_our_key_phrases'), our_ids, our_list, '_our_extents',
        '_their_extents'
    )
),

_their_spread AS (
    SELECT *
    FROM _side_spread(
        '_key_words', if(ngram = 1, '_their_key_words', '_their_key_phrases'), their_ids, '_their_list',
        '_their_extents', '_our_extents'
    )
),

_key_scores AS (SELECT * FROM _robust_keyness('_key_words', '_our_spread', '_their_spread', confidence))

SELECT *
FROM _best_keywords('_key_scores', measure, top_n, min_docs)
-- This drops no row, but has the sizes checked where there is none.
ANTI JOIN (SELECT 1 FROM _both_sizes WHERE n < 0) ON TRUE;
