-- `trends` for the words that are commoner near a node than elsewhere. A rate is a share of the node's windows, so it
-- does not rise just because the node does. `freq` and `docs` are the n12 and docs of `collocates`.
-- Example: FROM collocate_trends('the', 'doc_id') LIMIT 20
CREATE OR REPLACE MACRO collocate_trends(
    node, time_column, before := 5, after := 5, source := 'tokens', metadata := 'documents', per := NULL,
    confidence := 0.99, min_count := 5, min_docs := 1, top_n := NULL, direction := 'both', words_only := NULL,
    stop_words := [], names := NULL
) AS TABLE
WITH _dates AS MATERIALIZED (SELECT * FROM _dates_of(metadata, time_column)),

_dated_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source) SEMI JOIN _dates USING (doc_id)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_dated_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_dated_ids')),

_node_hits AS (SELECT * FROM phrase_hits(node, source)),

_sighted AS NOT MATERIALIZED (
    SELECT doc_id, position, is_repeated, word AS item
    FROM _collocate_sightings('_node_hits', before, after, FALSE, '_dated_ids', '_source_lexicon')
    WHERE NOT is_node
),

_in_witnesses AS MATERIALIZED (SELECT * FROM _per_witness('_sighted', '_dated_ids', '_dated_witnesses')),

_by_windows AS (SELECT * FROM _sized_by('_dated_witnesses', '_in_witnesses')),

_in_time AS MATERIALIZED (SELECT * FROM _timeline('_by_windows', '_dates', per)),

_attracted AS (
    SELECT entry.word, sloped.*
    FROM _slopes('_in_witnesses', '_in_time', confidence, min_count, min_docs) AS sloped
    INNER JOIN _source_lexicon AS entry ON sloped.item = entry.word
    WHERE
        sloped.freq / (SELECT sum(size) FROM _in_time) > entry.freq / (SELECT sum(freq) FROM _source_lexicon)
        AND _is_listed(entry.word, _lists_words_only(words_only, top_n), stop_words)
),

_wanted_slopes AS (SELECT * FROM _wanted_items('_attracted', source, 1, min_count, names))

SELECT *
FROM _best_trends('_wanted_slopes', direction, top_n)
-- This drops no row, but has the dates checked where there is none.
ANTI JOIN (SELECT 1 FROM _in_time WHERE size < 0) ON TRUE;
