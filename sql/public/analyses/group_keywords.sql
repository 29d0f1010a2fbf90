-- The ranking of `keywords` for each group against all the others, in one pass: `part`, and the columns of `keywords`.
-- `group_column` names a column of `metadata` with a value for each doc_id. Documents without one are on neither side.
-- Each group keeps its `top_n`, or all for 0. Where the source has cut a document into several, such as its speakers,
-- give those one `whole_id` in `metadata`. What a group leaves of it is then one document of the rest.
-- Example: FROM group_keywords('name', top_n := 3)
CREATE OR REPLACE MACRO group_keywords(
    group_column, source := 'tokens', metadata := 'documents', measure := NULL, top_n := 40, confidence := 0.99,
    ngram := 1, min_count := 1, min_docs := 1, words_only := TRUE, stop_words := [], names := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_groups AS (SELECT * FROM _parts_of(metadata, group_column)),

_wholes AS (
    SELECT doc_id, coalesce(min(whole_id), doc_id) AS whole_id
    FROM (SELECT *, NULL AS whole_id FROM query_table(metadata))
    GROUP BY doc_id
),

-- The pieces of one document are cut into the same passages.
_grouped AS MATERIALIZED (
    SELECT
        * REPLACE (min(starts) OVER alike AS starts, max(ends) OVER alike AS ends),
        is_original AND count_if(is_original) OVER alike = 1 AS is_alone
    FROM _document_extents('_source_ids', '_groups')
    INNER JOIN _wholes USING (doc_id)
    WHERE part IS NOT NULL
    WINDOW alike AS (PARTITION BY whole_id)
),

_originals AS (SELECT DISTINCT whole_id FROM _grouped WHERE is_original),

_contrasts AS MATERIALIZED (
    SELECT
        part_number,
        any_value(part) AS part,
        bool_or(is_cut)
        OR (NOT bool_or(is_chosen) AND _are_few((SELECT count(*) FROM _originals) - count_if(is_alone)))
            AS needs_passages
    FROM _grouped
    GROUP BY part_number
    QUALIFY _applies(
        CASE WHEN count(*) OVER () = 1 THEN 'All the text is in one group, so there is no rest to set it against.' END
    )
),

_to_count AS (SELECT * REPLACE ((SELECT bool_or(needs_passages) FROM _contrasts) AS is_cut) FROM _grouped),

_pieces AS MATERIALIZED (
    SELECT
        *,
        dense_rank() OVER (ORDER BY whole_id) AS document,
        dense_rank() OVER (ORDER BY whole_id, passage) AS whole_passage
    FROM _witnesses_in('_source_ids', '_to_count')
    INNER JOIN _wholes USING (doc_id)
),

_every_word AS MATERIALIZED (SELECT * FROM _word_list('_source_lexicon')),

_sighted AS NOT MATERIALIZED (SELECT * FROM _ngram_sightings('_source_ids', '_source_lexicon', '_every_word', ngram)),

_in_pieces AS MATERIALIZED (
    SELECT item AS word, doc_id, passage, k, repeated FROM _per_witness('_sighted', '_source_ids', '_pieces')
),

_in_groups AS MATERIALIZED (
    SELECT word AS item, part_number, sum(k)::BIGINT AS freq
    FROM _in_pieces
    INNER JOIN (SELECT DISTINCT doc_id, part_number FROM _pieces) USING (doc_id)
    GROUP BY word, part_number
),

_group_sizes AS (
    SELECT part_number, sum(freq)::BIGINT AS n1, (sum(sum(freq)) OVER ())::BIGINT AS n
    FROM _in_groups
    GROUP BY part_number
),

_in_all_groups AS (
    SELECT item, item AS spelled_item, sum(freq)::BIGINT AS all_freq
    FROM _in_groups
    GROUP BY item
    HAVING all_freq >= greatest(min_count, min_docs)
),

_frequent_enough AS (SELECT * FROM _spelled_items('_in_all_groups', '_every_word', ngram)),

_listable AS (SELECT * FROM _listed_items('_frequent_enough', ngram <> 1, words_only, stop_words)),

_wanted AS MATERIALIZED (
    SELECT spelled_item AS item, word AS spelling, all_freq
    FROM _wanted_items('_listable', source, ngram, min_count, names)
),

-- Until they are ranked, words go by their items.
_eligible AS MATERIALIZED (
    SELECT item AS word, part_number, freq, all_freq - freq AS reference_freq
    FROM _in_groups
    INNER JOIN _wanted USING (item)
    WHERE freq >= min_count
    UNION ALL
    SELECT item AS word, part_number, 0 AS freq, all_freq AS reference_freq
    FROM _wanted
    CROSS JOIN _contrasts
    ANTI JOIN _in_groups USING (item, part_number)
    WHERE min_count = 0
),

_key_words AS MATERIALIZED (
    SELECT * FROM _key_candidates('_eligible', '_group_sizes', measure, if(min_docs > 1, 0, top_n), confidence)
),

-- Each group is compared as `keywords` would compare it, so some may need documents and others passages.
_needing_passages AS MATERIALIZED (
    SELECT * FROM _key_words SEMI JOIN (SELECT * FROM _contrasts WHERE needs_passages) USING (part_number)
),

_as_documents AS (SELECT *, document AS whole FROM _pieces),

_as_passages AS (SELECT *, whole_passage AS whole FROM _pieces),

_spreads AS MATERIALIZED (
    SELECT coarse.* REPLACE (
        coalesce(fine.witnesses, coarse.witnesses) AS witnesses,
        coalesce(fine.design_effect, coarse.design_effect) AS design_effect,
        coalesce(fine.all_witnesses, coarse.all_witnesses) AS all_witnesses
    )
    FROM _group_spreads('_key_words', '_in_pieces', '_as_documents') AS coarse
    LEFT JOIN _group_spreads('_needing_passages', '_in_pieces', '_as_passages') AS fine
        USING (word, part_number, is_rest)
),

_in_group AS (SELECT * FROM _spreads WHERE NOT is_rest),

_in_rest AS (SELECT * FROM _spreads WHERE is_rest),

_key_scores AS (
    SELECT scored.* REPLACE (spelling AS word)
    FROM _robust_keyness('_key_words', '_in_group', '_in_rest', confidence) AS scored
    INNER JOIN _wanted ON scored.word = item
)

SELECT part, best.* EXCLUDE (part_number, standing)
FROM _best_keywords('_key_scores', measure, coalesce(top_n, 40), min_docs) AS best
INNER JOIN _contrasts USING (part_number)
ORDER BY part_number, standing;
