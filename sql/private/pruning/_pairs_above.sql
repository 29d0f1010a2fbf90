-- The _leading_pairs among those of some _word_margins, if they score `lowest` or more. Words that cannot are gaps.
CREATE OR REPLACE MACRO _pairs_above(
    ids, lexicon, margins, kind, witnesses, marks, lowest, measure, confidence, top_n, min_count, min_docs, names
) AS TABLE
WITH _either_margin AS (SELECT unnest([n1, n2]) AS freq FROM query_table(margins) WHERE lowest < 'infinity'::DOUBLE),

_promising_margins AS MATERIALIZED (
    SELECT *
    FROM _reaching(
        '_either_margin', (SELECT any_value(every.n) FROM query_table(margins) AS every), _pair_measure(measure),
        confidence, lowest
    )
    WHERE freq >= greatest(min_count, min_docs)
),

_promising_words AS MATERIALIZED (
    SELECT
        id, word, n1, n2, n,
        n1 IN (SELECT freq FROM _promising_margins) AS is_first,
        n2 IN (SELECT freq FROM _promising_margins) AS is_second
    FROM query_table(margins)
    WHERE is_first OR is_second
),

_promising_pairs AS MATERIALIZED (
    SELECT * EXCLUDE (as_name)
    FROM _pair_counts(ids, lexicon, '_promising_words', kind, witnesses, marks)
    WHERE n12 >= min_count AND docs >= min_docs AND _is_wanted(as_name, n12, names)
),

_promising_scores AS (SELECT * FROM _with_score('_promising_pairs', measure, confidence))

SELECT * FROM _leading_pairs('_promising_scores', measure, top_n);
