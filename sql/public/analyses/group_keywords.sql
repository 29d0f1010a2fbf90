-- The ranking of `keywords` for each group against all the others, in one pass: `part`, and the columns of `keywords`.
-- `group_column` names a column of `metadata` with a value for each doc_id. Documents without one are on neither side.
-- Each group keeps its `top_n`, or all for 0.
CREATE OR REPLACE MACRO group_keywords(
    group_column, source := 'tokens', metadata := 'documents', measure := NULL, top_n := 40, confidence := 0.99,
    ngram := 1, min_count := 1, min_docs := 1, words_only := TRUE, stop_words := [], names := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_groups AS (SELECT * FROM _parts_of(metadata, group_column)),

_grouped AS MATERIALIZED (SELECT * FROM _document_extents('_source_ids', '_groups') WHERE part IS NOT NULL),

_in_groups AS MATERIALIZED (
    SELECT word, part_number, sum(freq)::BIGINT AS freq
    FROM _item_counts('_source_ids', '_source_lexicon', '_grouped', ngram, TRUE)
    GROUP BY word, part_number
),

_in_all_groups AS MATERIALIZED (SELECT word, sum(freq)::BIGINT AS all_freq FROM _in_groups GROUP BY word),

_contrasts AS MATERIALIZED (
    SELECT
        part_number,
        any_value(part) AS part,
        bool_or(is_cut)
        OR (
            NOT bool_or(is_chosen) AND _are_few(sum(count_if(is_original)) OVER () - count_if(is_original))
        ) AS needs_passages
    FROM _grouped
    GROUP BY part_number
    QUALIFY _applies(
        CASE WHEN count(*) OVER () = 1 THEN 'All the text is in one group, so there is no rest to set it against.' END
    )
),

_group_sizes AS (
    SELECT part_number, sum(freq)::BIGINT AS n1, (sum(sum(freq)) OVER ())::BIGINT AS n
    FROM _in_groups
    GROUP BY part_number
),

_frequent_enough AS (SELECT * FROM _in_all_groups WHERE all_freq >= greatest(min_count, min_docs)),

_listable AS (SELECT * FROM _listed_items('_frequent_enough', ngram <> 1, words_only, stop_words)),

_wanted AS MATERIALIZED (SELECT * FROM _wanted_items('_listable', source, ngram, min_count, names)),

_eligible AS MATERIALIZED (
    SELECT word, part_number, freq, all_freq - freq AS reference_freq
    FROM _in_groups
    INNER JOIN _wanted USING (word)
    WHERE freq >= min_count
    UNION ALL
    SELECT word, part_number, 0 AS freq, all_freq AS reference_freq
    FROM _wanted
    CROSS JOIN _contrasts
    ANTI JOIN _in_groups USING (word, part_number)
    WHERE min_count = 0
),

_key_words AS MATERIALIZED (
    SELECT * FROM _key_candidates('_eligible', '_group_sizes', measure, if(min_docs > 1, 0, top_n), confidence)
),

-- Each group is compared as `keywords` would compare it, so some may need documents and others passages.
_by_documents AS MATERIALIZED (
    SELECT * FROM _key_words SEMI JOIN (SELECT * FROM _contrasts WHERE NOT needs_passages) USING (part_number)
),

_by_passages AS MATERIALIZED (SELECT * FROM _key_words ANTI JOIN _by_documents USING (part_number)),

_uncut AS (SELECT * REPLACE (FALSE AS is_cut) FROM _grouped),

_all_cut AS (SELECT * REPLACE (TRUE AS is_cut) FROM _grouped WHERE EXISTS (SELECT 1 FROM _by_passages)),

_as_documents AS MATERIALIZED (SELECT * FROM _witnesses_in('_source_ids', '_uncut')),

_as_passages AS MATERIALIZED (SELECT * FROM _witnesses_in('_source_ids', '_all_cut')),

_spreads AS MATERIALIZED (
    SELECT * FROM _group_spreads('_by_documents', '_source_ids', '_source_lexicon', ngram, '_as_documents')
    UNION ALL
    SELECT * FROM _group_spreads('_by_passages', '_source_ids', '_source_lexicon', ngram, '_as_passages')
),

_in_group AS (SELECT * FROM _spreads WHERE NOT is_rest),

_in_rest AS (SELECT * FROM _spreads WHERE is_rest),

_key_scores AS (SELECT * FROM _robust_keyness('_key_words', '_in_group', '_in_rest', confidence))

SELECT part, best.* EXCLUDE (part_number, standing)
FROM _best_keywords('_key_scores', measure, coalesce(top_n, 40), min_docs) AS best
INNER JOIN _contrasts USING (part_number)
ORDER BY part_number, standing;
