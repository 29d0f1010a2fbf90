-- One row per item and witness: the item, doc_id, passage, its `k` sightings there, how many of them are in `repeated`
-- text, and how many `as_name`. A sighting has a doc_id and a position, and maybe a sentence_id, a last_position,
-- `is_repeated` and `is_name`. Its other columns are its item.
CREATE OR REPLACE MACRO _per_witness(sightings, ids, witnesses) AS TABLE
WITH _all_sightings AS NOT MATERIALIZED (
    SELECT COLUMNS(lambda name: name NOT IN ('sentence_id', 'last_position', 'p')) FROM _streamed(sightings)
    UNION ALL BY NAME
    SELECT NULL::BOOLEAN AS is_name, NULL::BOOLEAN AS is_repeated WHERE FALSE
),

_repeated_places AS (
    SELECT doc_id, position >> 6 AS block, bit_or(1::UBIGINT << (position & 63)::UBIGINT) AS bits
    FROM query_table(ids)
    WHERE is_repeated AND NOT _has_column(sightings, ['is_repeated'])
    GROUP BY doc_id, block
)

SELECT
    seen.* EXCLUDE (position, is_name, is_repeated) RENAME (_passage AS passage),
    count(*) AS k,
    count(CASE WHEN seen.is_repeated OR _has_bit(copied.bits, seen.position) THEN 1 END) AS repeated,
    count(CASE WHEN seen.is_name THEN 1 END) AS as_name
FROM _with_passages('_all_sightings', witnesses) AS seen
LEFT JOIN _repeated_places AS copied ON seen.position >> 6 = copied.block AND seen.doc_id = copied.doc_id
GROUP BY ALL;
