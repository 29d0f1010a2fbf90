-- One row per term of some _term_sightings that is no fragment: term, its commonest spelling as `word`, all its `forms`
-- in lower case, and its _tallies.
CREATE OR REPLACE MACRO _term_candidates(sightings, ids, witnesses, min_count, names, stop_words) AS TABLE
WITH _frequent_terms AS MATERIALIZED (
    SELECT (row_number() OVER ())::INTEGER AS id, term, count(*) AS freq
    FROM query_table(sightings)
    GROUP BY term
    HAVING
        freq >= min_count
        AND _is_wanted(count_if(is_marked), freq, names)
        -- What mostly follows a number is a unit, such as "mln dlrs".
        AND count_if(is_amount) < 0.8 * freq
        -- A single word that hardly ever stands alone, such as "coefficient", is a fragment.
        AND (contains(term, ' ') OR count(earlier) < 0.9 * freq)
),

_their_sightings AS MATERIALIZED (
    SELECT id, freq, doc_id, first_position AS position, spelling, earlier, later
    FROM query_table(sightings)
    INNER JOIN _frequent_terms USING (term)
),

-- So is any term that is mostly part of one longer term.
_fragments AS (
    SELECT id FROM _their_sightings WHERE earlier IS NOT NULL GROUP BY id, freq, earlier HAVING count(*) >= 0.8 * freq
    UNION ALL
    SELECT id FROM _their_sightings WHERE later IS NOT NULL GROUP BY id, freq, later HAVING count(*) >= 0.8 * freq
),

_term_spellings AS MATERIALIZED (
    SELECT
        id,
        -- Of two that are as common, the one in lower case comes last.
        arg_max(spelling, (uses, -length(spelling), spelling)) AS word,
        list(fold_case(spelling)) AS forms
    FROM (SELECT id, spelling, count(*) AS uses FROM _their_sightings GROUP BY id, spelling)
    GROUP BY id
),

_whole_terms AS (
    SELECT id, term, replace(spelled.word, ' of ', ' ') AS word
    FROM _frequent_terms
    INNER JOIN _term_spellings AS spelled USING (id)
    ANTI JOIN _fragments USING (id)
),

_kept_terms AS MATERIALIZED (SELECT id, term FROM _listed_items('_whole_terms', TRUE, FALSE, stop_words)),

_term_places AS (SELECT doc_id, position, id FROM _their_sightings SEMI JOIN _kept_terms USING (id))

SELECT term, word, list_distinct(forms || [term]) AS forms, tally.* EXCLUDE (id)
FROM _count_sightings('_term_places', ids, witnesses) AS tally
INNER JOIN _kept_terms USING (id)
INNER JOIN _term_spellings USING (id);
