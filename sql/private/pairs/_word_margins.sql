-- One row per word of a source: an `id` to count it by, word, its margins n1 and n2 as the first and the second of a
-- _pair_kind, and their total n. They are the words' frequencies for adjacent pairs, and otherwise sums over the pairs.
CREATE OR REPLACE MACRO _word_margins(ids, lexicon, kind) AS TABLE
WITH _frequencies AS (SELECT id, word, freq AS n1, freq AS n2 FROM _word_list(lexicon)),

_window_sums AS (SELECT * FROM _window_margins(ids, lexicon, _valid_span(kind['span']))),

_linkable AS MATERIALIZED (SELECT * FROM _word_list(lexicon)),

_link_sums AS (
    SELECT id, word, count_if(side = 1)::BIGINT AS n1, count_if(side = 2)::BIGINT AS n2
    FROM (SELECT unnest([w1, w2]) AS id, unnest([1, 2]) AS side FROM _pair_sightings(ids, lexicon, '_linkable', kind))
    INNER JOIN _linkable USING (id)
    GROUP BY id, word
),

_each_margin AS MATERIALIZED (
    SELECT *
    FROM query_table(
        CASE kind['name']
            WHEN '_adjacent' THEN '_frequencies'
            WHEN '_in_window' THEN '_window_sums'
            ELSE '_link_sums'
        END
    )
)

SELECT *, (SELECT sum(every.n1)::BIGINT FROM _each_margin AS every) AS n, TRUE AS is_first, TRUE AS is_second
FROM _each_margin;
