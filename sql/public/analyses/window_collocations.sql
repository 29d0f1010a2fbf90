-- One row per pair in which w2 comes up to `span` tokens after w1 in a sentence, with the columns of `collocations`.
-- The margins are sums over these pairs.
CREATE OR REPLACE MACRO window_collocations(span := 5, source := 'tokens', confidence := 0.99) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_margins AS MATERIALIZED (
    SELECT * FROM _window_margins('_source_ids', '_source_lexicon', _valid_span(span))
),

_window_counts AS MATERIALIZED (
    SELECT * FROM _window_pairs('_source_ids', '_source_lexicon', _valid_span(span), '_margins', '_margins', '_margins')
)

SELECT * FROM _scored('_window_counts', confidence);
