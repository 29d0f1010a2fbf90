-- The words that rise or fall over time.
-- One row per word, or phrase of `ngram` words, the strongest trend first: item, freq, docs, slope, robust_slope, per,
-- witnesses, supported. `time_column` names a column of `metadata` with a number or a date for each doc_id. Documents
-- without one are left out. `slope` is the change of the item's rate `per` unit of time, as a share of its mean rate.
-- `robust_slope` is the end of its interval that is nearer to 0, or 0, and then the row is not `supported`. `per` is a
-- number, or century, decade, year, month, week, day or hour, and by default suits the dates.
-- Given a `top_n` (0 for all), it is the ranking of the command: without punctuation, and with a limit that the two
-- directions share, and that ends where the evidence does. `direction` may be 'rising' or 'falling', and `names` 'hide'
-- or 'only'.
-- Example: FROM trends('doc_id', top_n := 20)
CREATE OR REPLACE MACRO trends(
    time_column, source := 'tokens', metadata := 'documents', ngram := 1, per := NULL, confidence := 0.99,
    min_count := 5, min_docs := 1, top_n := NULL, direction := 'both', words_only := NULL, stop_words := [],
    names := NULL
) AS TABLE
WITH _dates AS MATERIALIZED (SELECT * FROM _dates_of(metadata, time_column)),

_dated_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source) SEMI JOIN _dates USING (doc_id)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_dated_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_dated_ids')),

_in_time AS MATERIALIZED (SELECT * FROM _timeline('_dated_witnesses', '_dates', per)),

-- No phrase is more frequent than its rarest word.
_frequent_enough AS (
    SELECT *
    FROM _source_lexicon
    WHERE freq >= min_count AND _is_listed(word, _lists_words_only(words_only, top_n), stop_words)
),

_trend_words AS MATERIALIZED (SELECT * FROM _word_list('_frequent_enough')),

_sighted AS NOT MATERIALIZED (SELECT * FROM _ngram_sightings('_dated_ids', '_source_lexicon', '_trend_words', ngram)),

_in_witnesses AS MATERIALIZED (SELECT * FROM _per_witness('_sighted', '_dated_ids', '_dated_witnesses')),

_sloped AS (SELECT * FROM _slopes('_in_witnesses', '_in_time', confidence, min_count, min_docs)),

_spelled_slopes AS (SELECT * FROM _spelled_items('_sloped', '_trend_words', ngram)),

_wanted_slopes AS (SELECT * FROM _wanted_items('_spelled_slopes', source, ngram, min_count, names))

SELECT *
FROM _best_trends('_wanted_slopes', direction, top_n)
-- This drops no row, but has the dates checked where there is none.
ANTI JOIN (SELECT 1 FROM _in_time WHERE size < 0) ON TRUE;
