-- A source in which each phrase is one token, its words joined by spaces. `chosen` names a relation with the
-- list column `words`, of up to 8 words. Where phrases overlap, the first wins, and then the longest.
CREATE OR REPLACE MACRO merge_phrases(chosen, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_to_merge AS MATERIALIZED (
    SELECT DISTINCT words FROM query_table(chosen) WHERE len(words) > 1 AND _valid_ngram(len(words))
),

-- Structs are equal though they hold NULL, as the ids of a source may.
_unmerged AS MATERIALIZED (
    SELECT doc_id, sentence_id, { 'doc': doc_id, 'sentence': sentence_id } AS sentence_key, position, word
    FROM _source_words
),

_possible_phrases AS (
    SELECT
        doc_id,
        sentence_id,
        position,
        _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS words,
        unnest(range(2, len(words) + 1)) AS kept
    FROM _runs('_unmerged', 8)
    WHERE w1 IN (SELECT listed.words[1] FROM _to_merge AS listed)
),

_found AS (
    SELECT doc_id, sentence_id, position AS first_position, position + max(kept) - 1 AS last_position
    FROM _possible_phrases
    WHERE words[:kept] IN (SELECT listed.words FROM _to_merge AS listed)
    GROUP BY doc_id, sentence_id, position
),

_covered AS (
    SELECT
        { 'doc': doc_id, 'sentence': sentence_id } AS sentence_key,
        first_position,
        unnest(range(first_position, last_position + 1)) AS position
    FROM _without_overlaps('_found')
),

_merged AS (
    SELECT
        doc_id,
        sentence_id,
        sentence_key,
        coalesce(first_position, position) AS starts_at,
        count(*) - 1 AS absorbed,
        string_agg(word, ' ' ORDER BY position) AS merged
    FROM _unmerged
    LEFT JOIN _covered USING (sentence_key, position)
    GROUP BY doc_id, sentence_id, sentence_key, starts_at
),

-- Positions close up after each phrase, for as long as they run on.
_stretches AS (
    SELECT
        { 'doc': doc_id, 'sentence': sentence_id } AS sentence_key,
        count_if(starts_again) OVER (ORDER BY place) AS stretch
    FROM (
        SELECT *, coalesce(first_position <= lag(last_position) OVER (ORDER BY place), TRUE) AS starts_again
        FROM _sentences('_unmerged')
    )
)

SELECT
    doc_id,
    sentence_id,
    (starts_at + absorbed - sum(absorbed) OVER (PARTITION BY stretch ORDER BY starts_at))::BIGINT AS position,
    merged AS word
FROM _merged
INNER JOIN _stretches USING (sentence_key);
