-- `trends` for the words that are commoner near a node than elsewhere. A rate is a share of the node's windows, so it
-- does not rise just because the node does. `freq` and `docs` are the n12 and docs of `collocates`.
CREATE OR REPLACE MACRO collocate_trends(
    node, time_column, before := 5, after := 5, source := 'tokens', metadata := 'documents', per := NULL,
    confidence := 0.99, min_count := 5, min_docs := 1
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_near AS MATERIALIZED (SELECT * FROM _near_node(node, before, after, '_source_ids', '_source_lexicon')),

_dates AS (SELECT * FROM _parts_of(metadata, time_column)),

_sizes AS (SELECT doc_id, sum(k)::BIGINT AS size FROM _near GROUP BY doc_id),

_in_time AS MATERIALIZED (SELECT * FROM _timeline('_sizes', '_dates', per)),

_attracted AS (
    SELECT sloped.*
    FROM _slopes('_near', '_in_time', confidence, min_count, min_docs) AS sloped
    INNER JOIN _source_lexicon AS entry ON sloped.item = entry.word
    WHERE sloped.freq / (SELECT sum(size) FROM _in_time) > entry.freq / (SELECT sum(freq) FROM _source_lexicon)
)

SELECT * FROM _strongest_first('_attracted');
