-- The _leading_pairs among those of some _word_margins, if they score `lowest` or more. Words that cannot are gaps.
CREATE OR REPLACE MACRO _pairs_above(
    ids, lexicon, margins, kind, witnesses, marks, lowest, measure, confidence, top_n, min_count, min_docs, words_only,
    stop_words, names
) AS TABLE
WITH _either_margin AS MATERIALIZED (
    SELECT DISTINCT unnest([n1, n2]) AS freq
    FROM (SELECT DISTINCT n1, n2 FROM query_table(margins) WHERE lowest < 'infinity'::DOUBLE)
),

_promising_margins AS MATERIALIZED (
    SELECT *
    FROM _reaching(
        '_either_margin', (SELECT any_value(every.n) FROM query_table(margins) AS every), _pair_measure(measure),
        confidence, lowest
    )
    WHERE freq >= greatest(min_count, min_docs)
),

_promising_words AS MATERIALIZED (
    SELECT *
    FROM (
        SELECT
            id, word, n1, n2, n,
            n1 IN (SELECT freq FROM _promising_margins) AS is_first,
            n2 IN (SELECT freq FROM _promising_margins) AS is_second
        FROM query_table(margins)
        WHERE lowest < 'infinity'::DOUBLE
    )
    WHERE CASE WHEN is_first OR is_second THEN _is_listed(word, words_only, stop_words) END
),

-- A pair does no better than if its count were both its margins, but for one that is high in G² as it is so rare.
-- One that is seen once has no robust score at all.
_too_rare AS (
    SELECT greatest(max(freq), (_is_robust(_pair_measure(measure)) AND lowest > '-infinity'::DOUBLE)::INTEGER) AS freq
    FROM _either_margin
    WHERE
        freq < (SELECT min(enough.freq) FROM _promising_margins AS enough)
        AND _pair_measure(measure) <> 'log_likelihood'
),

_promising_pairs AS MATERIALIZED (
    SELECT * EXCLUDE (as_name)
    FROM _pair_counts(
        ids, lexicon, '_promising_words', kind, witnesses, marks,
        (SELECT greatest(_too_rare.freq + 1, min_count) FROM _too_rare)
    )
    WHERE (min_docs <= 1 OR docs >= min_docs) AND _is_wanted(as_name, n12, names)
),

_promising_scores AS (SELECT * FROM _with_score('_promising_pairs', measure, confidence, witnesses IS NOT NULL))

SELECT * FROM _leading_pairs('_promising_scores', measure, top_n);
