-- A word list, or the rate of some hits.
-- One row per item and part of a source, with bounds that allow for bursts: item, freq, docs, tokens, per_million,
-- per_million_lower, per_million_upper, part. The items are the source's words or n-grams, the most frequent first.
-- Given `hits`, they are the values of its column `item`, or else the words of each hit. `items` is a list of those
-- to show, in its order, even if they have no hits.
-- `groups` names a relation with `doc_id` and `part`, such as a genre. `top_n` and the minimums choose among the items
-- by their counts in all parts. Given a `top_n` (0 for all), a list of words or n-grams is that of the command, without
-- punctuation. `names` may be 'hide' or 'only'.
-- `as_shares` gives each item's share of all the hits in its part: item, freq, docs, total, share, share_lower,
-- share_upper, part. The intervals of two complementary shares mirror each other.
-- Example: FROM frequency('lower_ids', top_n := 20)
CREATE OR REPLACE MACRO frequency(
    source := 'tokens', hits := NULL, groups := NULL, ngram := 1, confidence := 0.99, top_n := NULL, min_count := 1,
    min_docs := 1, words_only := NULL, stop_words := [], names := NULL, items := NULL, as_shares := FALSE
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids', groups)),

_source_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_of_ngrams AS (
    SELECT *
    FROM _top_ngrams(
        source, '_source_ids', '_source_lexicon', ngram, '_source_witnesses', _if_names(names, '_source_names'),
        coalesce(top_n, 0), min_count, min_docs, _lists_words_only(words_only, top_n), stop_words, names
    )
),

_sighted AS NOT MATERIALIZED (SELECT * FROM _hit_sightings(hits, source, _if_names(names, '_source_names'))),

_of_any_hits AS (SELECT * FROM _count_sightings('_sighted', '_source_ids', '_source_witnesses')),

_of_hits AS (SELECT * FROM _listed_items('_of_any_hits', TRUE, coalesce(words_only, FALSE), stop_words)),

_counted_items AS MATERIALIZED (SELECT * FROM query_table(if(hits IS NULL, '_of_ngrams', '_of_hits'))),

_shown_items AS (
    SELECT word, row_number() OVER (ORDER BY place, _score DESC, word) AS standing
    FROM (
        SELECT word, _score, list_position(items::VARCHAR[], word) AS place
        FROM _item_totals('_counted_items', min_count, min_docs)
        WHERE _is_wanted(as_name, _score, names) AND (items IS NULL OR place IS NOT NULL)
        UNION ALL
        SELECT word, 0 AS _score, list_position(items::VARCHAR[], word) AS place
        FROM unnest(items::VARCHAR[]) AS asked (word)
        ANTI JOIN _counted_items USING (word)
        WHERE greatest(min_count, min_docs) <= 1
    )
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
),

_item_rates AS (SELECT * FROM _rates('_shown_items', '_counted_items', '_source_witnesses', confidence)),

_item_shares AS (SELECT * FROM _shares('_shown_items', '_sighted', '_source_ids', groups, confidence))

SELECT * FROM query_table(if(as_shares, '_item_shares', '_item_rates'));
