-- A source in which each phrase is one token, its words joined by spaces. `chosen` names a relation with the
-- list column `words`, of up to 8 words. Where phrases overlap, the first wins, and then the longest.
-- The positions of a sentence close up after each phrase.
-- Example: WITH chosen AS (SELECT ['same', 'time'] AS words) FROM merge_phrases('chosen') WHERE word LIKE '% %'
CREATE OR REPLACE MACRO merge_phrases(chosen, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT id, word FROM _lexicon(source)),

_to_merge AS MATERIALIZED (
    SELECT DISTINCT words FROM query_table(chosen) WHERE len(words) > 1 AND _valid_ngram(len(words))
),

_listed_words AS MATERIALIZED (
    SELECT (row_number() OVER ())::INTEGER AS id, word FROM (SELECT DISTINCT unnest(words) AS word FROM _to_merge)
),

_listed_runs AS MATERIALIZED (
    SELECT _ordered_list(id, place) AS run, array_to_string(words, ' ') AS phrase
    FROM (SELECT words, unnest(words) AS word, unnest(range(len(words))) AS place FROM _to_merge)
    INNER JOIN _listed_words USING (word)
    GROUP BY words
    HAVING count(*) = len(words)
),

_listed_tokens AS (SELECT * FROM _numbered('_source_ids', '_source_lexicon', '_listed_words')),

_possible_phrases AS (
    SELECT
        doc_id,
        sentence_id,
        position,
        _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS longest_run,
        unnest(range(2, len(longest_run) + 1)) AS kept
    FROM _runs('_listed_tokens', 8)
    SEMI JOIN _listed_runs ON w1 = run[1] AND w2 = run[2]
),

_found AS MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        position AS first_position,
        position + max(kept) - 1 AS last_position,
        arg_max(phrase, kept) AS phrase
    FROM _streamed('_possible_phrases')
    INNER JOIN _listed_runs ON longest_run[:kept] = run
    GROUP BY doc_id, sentence_id, position
),

_kept_phrases AS MATERIALIZED (
    SELECT _found.*
    FROM _found
    SEMI JOIN _without_overlaps('_found') AS hit
        ON
            _found.doc_id IS NOT DISTINCT FROM hit.doc_id AND _found.sentence_id IS NOT DISTINCT FROM hit.sentence_id
            AND _found.first_position = hit.first_position
),

-- Only the sentences that have a phrase need sorting.
_by_sentence AS NOT MATERIALIZED (
    SELECT token.doc_id, token.sentence_id, position, id, is_touched
    FROM _streamed('_source_ids') AS token
    LEFT JOIN (SELECT DISTINCT doc_id, sentence_id, TRUE AS is_touched FROM _kept_phrases) AS touched
        ON
            token.doc_id IS NOT DISTINCT FROM touched.doc_id
            AND token.sentence_id IS NOT DISTINCT FROM touched.sentence_id
),

_merged AS (
    SELECT doc_id, sentence_id, position::BIGINT AS position, id, NULL AS phrase
    FROM _by_sentence
    WHERE is_touched IS NULL
    UNION ALL
    SELECT
        token.doc_id,
        token.sentence_id,
        (coalesce(last_position, token.position) - coalesce(sum(last_position - first_position) OVER so_far, 0))::BIGINT
            AS position,
        id,
        phrase
    FROM _streamed('_by_sentence') AS token
    LEFT JOIN _kept_phrases AS hit
        ON
            token.doc_id IS NOT DISTINCT FROM hit.doc_id AND token.sentence_id IS NOT DISTINCT FROM hit.sentence_id
            AND token.position = hit.first_position
    WHERE is_touched
    WINDOW so_far AS (PARTITION BY token.doc_id, token.sentence_id ORDER BY token.position ROWS UNBOUNDED PRECEDING)
    QUALIFY phrase IS NOT NULL OR coalesce(token.position > max(last_position) OVER so_far, TRUE)
)

SELECT doc_id, sentence_id, position, coalesce(phrase, word) AS word
FROM _streamed('_merged')
INNER JOIN _source_lexicon USING (id);
