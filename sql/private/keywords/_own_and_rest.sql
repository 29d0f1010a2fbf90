-- The _tallies of some (word, part_number) in that part and, with `is_rest`, in all the others, from counts
-- _per_witness. `pieces` has those witnesses, each with the `whole` that it is counted in. One whole may have pieces in
-- several parts, as a document has speakers, and what is left of it is one witness of the rest.
CREATE OR REPLACE MACRO _own_and_rest(items, counts, pieces) AS TABLE
WITH _shares AS MATERIALIZED (
    SELECT whole, part_number, sum(size - repeated) AS room, sum(room) OVER (PARTITION BY whole) AS all_room
    FROM query_table(pieces)
    GROUP BY whole, part_number
),

_placed_counts AS MATERIALIZED (
    SELECT word, whole, part_number, k, k - counted.repeated AS fresh
    FROM query_table(counts) AS counted
    SEMI JOIN query_table(items) USING (word)
    INNER JOIN query_table(pieces) AS piece ON counted.doc_id = piece.doc_id AND counted.passage = piece.passage
),

_in_wholes AS MATERIALIZED (
    SELECT word, whole, sum(k)::BIGINT AS all_k, sum(fresh)::BIGINT AS all_fresh
    FROM _placed_counts
    GROUP BY word, whole
),

_in_shares AS MATERIALIZED (
    SELECT word, part_number, all_k, all_fresh, all_room, room, coalesce(own_k, 0) AS k, coalesce(own_fresh, 0) AS fresh
    FROM _items_in_shares(items, '_in_wholes', '_shares')
    LEFT JOIN (
        SELECT word, whole, part_number, sum(k)::BIGINT AS own_k, sum(fresh)::BIGINT AS own_fresh
        FROM _placed_counts
        SEMI JOIN query_table(items) USING (word, part_number)
        GROUP BY word, whole, part_number
    ) USING (word, whole, part_number)
),

-- The rest has every whole, but for those that the part shares in, of which it has what is left.
_signed_counts (word, part_number, is_rest, sign, k, fresh, room) AS (
    SELECT word, NULL, TRUE, 1, all_k, all_fresh, all_room
    FROM _in_wholes
    INNER JOIN (SELECT DISTINCT whole, all_room FROM _shares) USING (whole)
    UNION ALL
    SELECT word, part_number, TRUE, -1, all_k, all_fresh, all_room FROM _in_shares
    UNION ALL
    SELECT word, part_number, TRUE, 1, all_k - k, all_fresh - fresh, all_room - room FROM _in_shares WHERE k < all_k
    UNION ALL
    SELECT word, part_number, FALSE, 1, k, fresh, room FROM _in_shares
),

_signed_sums AS MATERIALIZED (
    SELECT
        word,
        part_number,
        is_rest,
        sum(sign * k::DOUBLE) AS freq,
        sum(if(k > 0, sign, 0)::DOUBLE) AS docs,
        sum(if(fresh > 0, sign, 0)::DOUBLE) AS witnesses,
        sum(sign * (k - fresh)::DOUBLE) AS repeated,
        sum(sign * fresh::DOUBLE * fresh) AS squares,
        sum(sign * fresh::DOUBLE * room::DOUBLE) AS products
    FROM _signed_counts
    GROUP BY word, part_number, is_rest
)

SELECT * REPLACE (freq::BIGINT AS freq, docs::BIGINT AS docs, greatest(witnesses, 1)::BIGINT AS witnesses)
FROM (
    SELECT word, part_number, is_rest, sum(COLUMNS(* EXCLUDE (word, part_number, is_rest)))
    FROM (
        SELECT * FROM _signed_sums WHERE part_number IS NOT NULL
        UNION ALL
        SELECT total.* REPLACE (wanted.part_number AS part_number)
        FROM query_table(items) AS wanted
        INNER JOIN _signed_sums AS total ON wanted.word = total.word AND total.part_number IS NULL
    )
    GROUP BY word, part_number, is_rest
)
WHERE freq > 0;
