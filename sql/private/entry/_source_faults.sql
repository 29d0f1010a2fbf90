-- The work of _unsound_source.
CREATE OR REPLACE MACRO _source_faults(given_name, source) AS TABLE
WITH _nothing_to_check AS (
    SELECT
        NULL AS doc_id, NULL AS sentence_id, NULL AS position, NULL AS word, NULL AS word_id, NULL AS lower_id,
        NULL AS word_1, NULL AS doc_id_1, NULL AS _vocabulary
    WHERE FALSE
),

_suspects AS NOT MATERIALIZED (
    SELECT * FROM query_table(source) WHERE NOT _is_own_view(given_name)
    UNION ALL BY NAME
    SELECT * FROM _nothing_to_check
),

_suspect_tokens AS NOT MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        try_cast(position AS BIGINT) AS position,
        word IS NOT NULL OR word_id IS NOT NULL OR lower_id IS NOT NULL AS has_word,
        -- DuckDB calls the second column of one name NAME_1. After a join, the two may well be equal.
        CASE
            WHEN (word_1::VARCHAR IS DISTINCT FROM word::VARCHAR) AND _has_column(source, ['word_1']) THEN 'word'
            WHEN doc_id_1::VARCHAR <> doc_id::VARCHAR THEN 'doc_id'
        END AS doubled,
        NOT _has_column(source, ['word']) AND (_vocabulary::VARCHAR IS DISTINCT FROM _corpus_stamp()) AS is_foreign
    FROM _suspects
    WHERE NOT _is_list(source)
),

-- A bit for each position finds repeats without a row for each.
_blocks AS (
    SELECT
        doc_id,
        position >> 6 AS block,
        count(position) FILTER (WHERE has_word) AS words,
        bit_count(bit_or(1::UBIGINT << (position & 63)::UBIGINT) FILTER (WHERE has_word)) AS places,
        max(doubled) AS doubled,
        bool_or(is_foreign) AS is_foreign
    FROM _suspect_tokens
    GROUP BY doc_id, block
),

-- Positions may start again in each sentence.
_repeats AS (
    SELECT position
    FROM _suspect_tokens AS token
    SEMI JOIN (SELECT * FROM _blocks WHERE words > places) AS crowded
        ON token.doc_id IS NOT DISTINCT FROM crowded.doc_id AND token.position >> 6 = crowded.block
    WHERE has_word
    GROUP BY doc_id, sentence_id, position
    HAVING count(*) > 1
)

SELECT TRUE AS refused
FROM (SELECT sum(words) AS words, max(doubled) AS doubled, bool_or(is_foreign) AS is_foreign FROM _blocks)
WHERE NOT _applies(
    CASE
        WHEN NOT _has_column(source, ['word', 'word_id', 'lower_id'])
            THEN 'The source has no column named word. It needs doc_id, sentence_id, position and word.'
        WHEN is_foreign
            THEN 'These ids are from another corpus, from before this one changed, or lack the column _vocabulary. '
            || 'Use `tokens`, or every column of `word_ids`.'
        WHEN doubled IS NOT NULL
            THEN given_name || ' has two columns named ' || doubled || ', and the first would be counted. '
            || 'Write SELECT * REPLACE (... AS ' || doubled || ').'
        WHEN words = 0
            THEN 'No token of ' || given_name || ' has a word. If those are lemmas or tags, this corpus has none: '
            || 'run `duckdb-colloc annotate DB MODEL`, with lemmas or a spaCy model.'
        WHEN EXISTS (SELECT 1 FROM _repeats)
            THEN 'Positions repeat in ' || given_name || ', so its words would count twice and its pairs once. '
            || 'If a join made it, use SEMI JOIN. If it is several texts, give each its own doc_id.'
    END
);
