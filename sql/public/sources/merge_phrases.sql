-- A source in which each phrase is one token, its words joined by spaces. `chosen` names a relation with the
-- list column `words`, of up to 8 words. Where phrases overlap, the first wins, and then the longest.
CREATE OR REPLACE MACRO merge_phrases(chosen, source := 'tokens') AS TABLE
WITH _to_merge AS MATERIALIZED (
    SELECT DISTINCT words FROM query_table(chosen) WHERE len(words) > 1 AND _valid_ngram(len(words))
),

-- Structs are equal though they hold NULL, as the ids of a source may.
_unmerged AS MATERIALIZED (
    SELECT doc_id, sentence_id, { 'doc': doc_id, 'sentence': sentence_id } AS sentence_key, position, word
    FROM _source(source)
),

_possible_phrases AS (
    SELECT doc_id, sentence_id, position, words, unnest(range(2, len(words) + 1)) AS kept
    FROM _histories('_unmerged', 8)
    WHERE words[-1] IN (SELECT listed.words[-1] FROM _to_merge AS listed)
),

_found AS (
    SELECT doc_id, sentence_id, position - kept + 1 AS first_position, max(position) AS last_position
    FROM _possible_phrases
    WHERE list_slice(words, -kept, -1) IN (SELECT listed.words FROM _to_merge AS listed)
    GROUP BY doc_id, sentence_id, first_position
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
