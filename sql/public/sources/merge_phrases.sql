-- A source in which each phrase is one token, its words joined by spaces. `chosen` names a relation with the
-- list column `words`, of up to 8 words. Where phrases overlap, the first wins, and then the longest.
-- Example: WITH chosen AS (SELECT ['same', 'time'] AS words) FROM merge_phrases('chosen') WHERE word LIKE '% %'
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

_in_some_phrase AS (
    SELECT doc_id, sentence_id, position, word
    FROM _unmerged
    WHERE word IN (SELECT unnest(listed.words) FROM _to_merge AS listed)
),

_possible_phrases AS (
    SELECT
        doc_id,
        sentence_id,
        position,
        _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS words,
        unnest(range(2, len(words) + 1)) AS kept
    FROM _runs('_in_some_phrase', 8)
    SEMI JOIN _to_merge AS listed ON w1 = listed.words[1] AND w2 = listed.words[2]
),

_found AS MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        position AS first_position,
        position + max(kept) - 1 AS last_position,
        arg_max(array_to_string(words[:kept], ' '), kept) AS phrase
    FROM _possible_phrases
    WHERE words[:kept] IN (SELECT listed.words FROM _to_merge AS listed)
    GROUP BY doc_id, sentence_id, position
),

_covered AS (
    SELECT
        { 'doc': hit.doc_id, 'sentence': hit.sentence_id } AS sentence_key,
        hit.first_position,
        hit.last_position,
        phrase,
        unnest(range(hit.first_position, hit.last_position + 1)) AS position
    FROM _without_overlaps('_found') AS hit
    INNER JOIN _found
        ON (hit.doc_id, hit.sentence_id) IS NOT DISTINCT FROM (_found.doc_id, _found.sentence_id)
        AND hit.first_position = _found.first_position
),

_merged AS (
    SELECT
        doc_id,
        sentence_id,
        sentence_key,
        position AS starts_at,
        coalesce(last_position - first_position, 0) AS absorbed,
        coalesce(phrase, word) AS merged
    FROM _unmerged
    LEFT JOIN _covered USING (sentence_key, position)
    WHERE position = coalesce(first_position, position)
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
    (starts_at + absorbed - sum(absorbed) OVER so_far)::BIGINT AS position,
    merged AS word
FROM _merged
INNER JOIN _stretches USING (sentence_key)
WINDOW so_far AS (PARTITION BY stretch ORDER BY starts_at ROWS UNBOUNDED PRECEDING);
