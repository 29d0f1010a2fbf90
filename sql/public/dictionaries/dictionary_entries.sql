-- One row per entry of a `dictionary`, as for `dictionary_hits`: category, entry, its part of the category's `freq`,
-- its `matches`, with those that another entry took, and the five commonest `forms` that it matches. Where several
-- entries match the same tokens, the one that spells out most of them counts.
-- Example: WITH topics (category, entry) AS (VALUES ('time', 'day*'), ('time', 'year*'))
--     FROM dictionary_entries('topics')
CREATE OR REPLACE MACRO dictionary_entries(dictionary, source := 'tokens') AS TABLE
WITH _every_match AS MATERIALIZED (SELECT * FROM dictionary_matches(dictionary, source)),

_in_phrases AS (
    SELECT category, id, count(*) AS taken
    FROM (SELECT category, unnest(covered) AS id FROM _every_match WHERE is_counted)
    GROUP BY category, id
),

_entry_forms AS (
    SELECT
        category, entry, word, sum(freq) AS seen,
        sum(coalesce(freq, 0) - coalesce(taken, 0)) FILTER (WHERE is_counted) AS counted
    FROM _every_match
    LEFT JOIN _in_phrases USING (category, id)
    GROUP BY category, entry, word
    HAVING seen > 0
)

SELECT
    category,
    entry,
    coalesce(sum(counted), 0)::BIGINT AS freq,
    coalesce(sum(seen), 0)::BIGINT AS matches,
    array_to_string(arg_min(word, (-seen, word), 5), ', ') AS forms
FROM (SELECT DISTINCT category::VARCHAR AS category, entry::VARCHAR AS entry FROM query_table(dictionary))
LEFT JOIN _entry_forms USING (category, entry)
GROUP BY category, entry
ORDER BY category, freq DESC, matches DESC, entry;
