-- One row per document that is a copy or a near copy of an earlier one: doc_id, the first such `original`, and the
-- share of the longer one's text that is `shared`. A document is compared with four others at most.
CREATE OR REPLACE MACRO _copy_links(stored, min_share) AS TABLE
WITH _runs_in_common AS MATERIALIZED (
    SELECT doc_id, first_position, last_position, fingerprint, earlier_doc_id, first_doc_id, copies
    FROM _counted_runs(stored)
    WHERE docs > 1
),

_lengths AS MATERIALIZED (
    SELECT doc_id, min(position) AS starts, max(position) - starts + 1 AS tokens
    FROM _wording(stored)
    WHERE is_wording
    GROUP BY doc_id
),

_copying_runs AS (
    SELECT doc_id, first_position, last_position FROM _runs_in_common WHERE first_doc_id <> doc_id
),

-- Most documents have too little of any earlier text to be a copy.
_suspect_documents AS (
    SELECT doc_id
    FROM (SELECT doc_id, bit_count(bit_or(bits)) AS copied FROM _in_blocks('_copying_runs') GROUP BY doc_id, block)
    INNER JOIN _lengths USING (doc_id)
    GROUP BY doc_id, tokens
    HAVING sum(copied) / tokens >= min_share
),

-- A run speaks for the first document that has it, and for the one before. A footer's voice is spread thin.
_votes AS (
    SELECT doc_id, original, sum(1000000000 // copies) AS votes
    FROM (
        SELECT doc_id, copies, unnest([first_doc_id, earlier_doc_id]) AS original
        FROM _runs_in_common
        SEMI JOIN _suspect_documents USING (doc_id)
    )
    WHERE original <> doc_id
    GROUP BY doc_id, original
),

_likely AS MATERIALIZED (
    SELECT _votes.doc_id, original, theirs.starts, greatest(ours.tokens, theirs.tokens) AS longer
    FROM _votes
    INNER JOIN _lengths AS ours ON _votes.doc_id = ours.doc_id
    INNER JOIN _lengths AS theirs ON _votes.original = theirs.doc_id
    WHERE ours.tokens / theirs.tokens >= min_share
    QUALIFY row_number() OVER (PARTITION BY _votes.doc_id ORDER BY votes DESC, theirs.starts) <= 4
),

_runs_to_check AS MATERIALIZED (
    SELECT doc_id, original, first_position, last_position, fingerprint
    FROM _runs_in_common
    INNER JOIN _likely USING (doc_id)
),

_in_both AS (
    SELECT *
    FROM _runs_to_check AS ours
    SEMI JOIN _runs_in_common AS theirs ON ours.original = theirs.doc_id AND ours.fingerprint = theirs.fingerprint
),

_overlaps AS (
    SELECT doc_id, original, sum(tokens) AS tokens
    FROM (
        SELECT doc_id, original, bit_count(bit_or(bits))::BIGINT AS tokens
        FROM _in_blocks('_in_both')
        GROUP BY doc_id, original, block
    )
    GROUP BY doc_id, original
)

SELECT doc_id, original, tokens / longer AS shared
FROM _overlaps
INNER JOIN _likely USING (doc_id, original)
WHERE shared >= min_share
QUALIFY row_number() OVER (PARTITION BY doc_id ORDER BY starts) = 1;
