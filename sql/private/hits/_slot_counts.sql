-- One row per word that fills the slot of some hits, with the table of collexeme analysis (Stefanowitsch and Gries
-- 2003): n12 times in the n1 filled slots, and n2 times among the n `candidates`, the tokens that could fill it.
CREATE OR REPLACE MACRO _slot_counts(hits, candidates, ids, lexicon, label) AS TABLE
WITH _in_slot AS MATERIALIZED (
    SELECT word, count(*) AS n12, (sum(count(*)) OVER ())::BIGINT AS n1, count(DISTINCT doc_id) AS docs
    FROM _fillers(hits, ids, lexicon)
    GROUP BY word
),

_candidate_ids AS (
    SELECT id, count(*) AS k
    FROM query_table(ids)
    WHERE position IN (SELECT candidate.position FROM query_table(candidates) AS candidate)
    GROUP BY id
),

_anywhere AS MATERIALIZED (
    SELECT word, sum(k)::BIGINT AS n2 FROM _spelled('_candidate_ids', lexicon) GROUP BY word
)

SELECT
    label AS w1,
    word AS w2,
    n12,
    n1,
    n2,
    (SELECT sum(candidate.n2) FROM _anywhere AS candidate)::BIGINT AS n,
    docs,
    _log_dice_from_jaccard(n12 / (n1 + n2 - n12)) AS node_log_dice
FROM _in_slot
INNER JOIN _anywhere USING (word);
