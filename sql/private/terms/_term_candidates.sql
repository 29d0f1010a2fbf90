-- One row per term of some _term_sightings that is no fragment: id, term, its commonest spelling as `word`, all its
-- `forms` in lower case, the columns of a _term_spread, freq, and the source's `size`.
CREATE OR REPLACE MACRO _term_candidates(sightings, source, min_count, names) AS TABLE
WITH _frequent_terms AS MATERIALIZED (
    SELECT (row_number() OVER ())::INTEGER AS id, term, count(*) AS freq
    FROM query_table(sightings)
    GROUP BY term
    HAVING
        freq >= min_count
        AND coalesce(_is_name(count_if(is_marked), freq) = _wants_names(names), TRUE)
        -- What mostly follows a number is a unit, such as "mln dlrs".
        AND count_if(is_amount) < 0.8 * freq
        -- A single word that hardly ever stands alone, such as "coefficient", is a fragment.
        AND (contains(term, ' ') OR count(earlier) < 0.9 * freq)
),

_their_sightings AS MATERIALIZED (
    SELECT id, freq, doc_id, spelling, earlier, later
    FROM query_table(sightings)
    INNER JOIN _frequent_terms USING (term)
),

-- So is any term that is mostly part of one longer term.
_fragments AS (
    SELECT id FROM _their_sightings WHERE earlier IS NOT NULL GROUP BY id, freq, earlier HAVING count(*) >= 0.8 * freq
    UNION ALL
    SELECT id FROM _their_sightings WHERE later IS NOT NULL GROUP BY id, freq, later HAVING count(*) >= 0.8 * freq
),

_term_spellings AS (
    SELECT
        id,
        -- Of two that are as common, the one in lower case comes last.
        arg_max(spelling, (uses, -length(spelling), spelling)) AS word,
        list(fold_case(spelling)) AS forms
    FROM (SELECT id, spelling, count(*) AS uses FROM _their_sightings GROUP BY id, spelling)
    GROUP BY id
),

_term_documents AS (SELECT doc_id, id AS word FROM _their_sightings),

_sized_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_target_sizes AS MATERIALIZED (SELECT * FROM _document_sizes('_sized_ids'))

SELECT spread.*, term, word, list_distinct(forms || [term]) AS forms, totals.*
FROM _spread_of('_term_documents', '_target_sizes') AS spread
INNER JOIN _frequent_terms USING (id)
INNER JOIN _term_spellings USING (id)
ANTI JOIN _fragments USING (id)
CROSS JOIN (SELECT count(*) AS all_docs, sum(size)::BIGINT AS size FROM _target_sizes) AS totals;
