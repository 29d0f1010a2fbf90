-- A source in which each phrase is one token, its words joined by spaces. `chosen` names a relation with the
-- list column `words`, of up to 8 words. Where phrases overlap, the first wins, and then the longest.
CREATE OR REPLACE MACRO merge_phrases(chosen, source := 'tokens') AS TABLE
WITH _to_merge AS MATERIALIZED (
    SELECT DISTINCT words FROM query_table(chosen) WHERE len(words) > 1 AND _valid_ngram(len(words))
),

-- Not through _histories: DuckDB refuses a macro inside itself, and a view of this one is a source.
_unmerged AS MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        position,
        word::VARCHAR AS word,
        position - row_number() OVER (PARTITION BY doc_id, sentence_id ORDER BY position) AS gaps
    FROM query_table(source)
    WHERE word IS NOT NULL
),

_phrase_ends AS (
    SELECT doc_id, position, words, unnest(range(2, len(words) + 1)) AS kept
    FROM (
        SELECT *, list(word) OVER (PARTITION BY doc_id, sentence_id, gaps ORDER BY position ROWS 7 PRECEDING) AS words
        FROM _unmerged
    )
    WHERE words[-1] IN (SELECT listed.words[-1] FROM _to_merge AS listed)
),

_found AS (
    SELECT doc_id, position - kept + 1 AS starts, max(position) AS ends
    FROM _phrase_ends
    WHERE list_slice(words, -kept, -1) IN (SELECT listed.words FROM _to_merge AS listed)
    GROUP BY doc_id, starts
),

_overlapping AS (
    SELECT *, sum(opens) OVER (PARTITION BY doc_id ORDER BY starts) AS cluster
    FROM (
        SELECT
            *,
            coalesce(starts > max(ends) OVER (
                PARTITION BY doc_id ORDER BY starts ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
            ), TRUE)::INTEGER AS opens
        FROM _found
    )
),

_winners AS (
    SELECT
        doc_id,
        unnest(list_reduce(
            list([{ 'starts': starts, 'ends': ends }] ORDER BY starts),
            lambda taken, offered: CASE WHEN offered[1].starts > taken[-1].ends THEN taken || offered ELSE taken END
        )) AS winner
    FROM _overlapping
    GROUP BY doc_id, cluster
),

_covered AS (
    SELECT doc_id, winner.starts, unnest(range(winner.starts, winner.ends + 1)) AS position FROM _winners
),

_merged AS (
    SELECT
        doc_id,
        sentence_id,
        coalesce(starts, position) AS starts_at,
        count(*) - 1 AS absorbed,
        string_agg(word, ' ' ORDER BY position) AS merged
    FROM _unmerged
    LEFT JOIN _covered USING (doc_id, position)
    GROUP BY doc_id, sentence_id, starts_at
)

SELECT
    doc_id,
    sentence_id,
    (starts_at + absorbed - sum(absorbed) OVER (ORDER BY starts_at, doc_id))::BIGINT AS position,
    merged AS word
FROM _merged;
