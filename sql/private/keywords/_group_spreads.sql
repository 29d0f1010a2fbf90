-- The _spread of some items in their own part and, with `is_rest`, in all other parts of some _witnesses.
CREATE OR REPLACE MACRO _group_spreads(items, ids, lexicon, ngram, witnesses) AS TABLE
WITH _own_tallies AS MATERIALIZED (
    SELECT * EXCLUDE (as_name) FROM _item_tallies(items, ids, lexicon, ngram, witnesses)
),

_own_sizes AS MATERIALIZED (SELECT * EXCLUDE (part) FROM _part_sizes(witnesses)),

-- Every sum of the rest is that of all the parts, less the part's own.
_rest_tallies AS (
    SELECT
        word,
        part_number,
        total.freq - coalesce(own.freq, 0) AS freq,
        total.docs - coalesce(own.docs, 0) AS docs,
        greatest(total.witnesses - if(own.freq > own.repeated, own.witnesses, 0), 1) AS witnesses,
        total.repeated - coalesce(own.repeated, 0) AS repeated,
        total.squares - coalesce(own.squares, 0) AS squares,
        total.products - coalesce(own.products, 0) AS products
    FROM (SELECT word, part_number FROM query_table(items))
    INNER JOIN (
        SELECT
            word, sum(freq)::BIGINT AS freq, sum(docs)::BIGINT AS docs, sum(repeated)::BIGINT AS repeated,
            sum(if(tally.freq > tally.repeated, tally.witnesses, 0))::BIGINT AS witnesses, sum(squares) AS squares,
            sum(products) AS products
        FROM _own_tallies AS tally
        GROUP BY word
    ) AS total USING (word)
    LEFT JOIN _own_tallies AS own USING (word, part_number)
    WHERE total.freq > coalesce(own.freq, 0)
),

_rest_sizes AS MATERIALIZED (
    SELECT
        part_number,
        sum(COLUMNS(* EXCLUDE (part_number))) OVER () - COLUMNS(* EXCLUDE (part_number)) AS "\0"  -- noqa: RF05
    FROM _own_sizes
)

SELECT *, FALSE AS is_rest FROM _spread(items, '_own_tallies', '_own_sizes')
UNION ALL
SELECT *, TRUE AS is_rest FROM _spread(items, '_rest_tallies', '_rest_sizes');
