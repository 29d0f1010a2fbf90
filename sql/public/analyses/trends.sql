-- One row per word, or phrase of `ngram` words, the strongest trend first: item, freq, docs, slope, robust_slope, per.
-- `time_column` names a column of `metadata` with a number or a date for each doc_id. Documents without one are left
-- out. `slope` is the change of the item's rate `per` unit of time, as a share of its mean rate. `robust_slope` is the
-- end of its interval that is nearer to 0, or 0. `per` is a number, or century, decade, year, month, week, day or
-- hour, and by default suits the dates.
CREATE OR REPLACE MACRO trends(
    time_column, source := 'tokens', metadata := 'documents', ngram := 1, per := NULL, confidence := 0.99,
    min_count := 5, min_docs := 1
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_dates AS (SELECT * FROM _parts_of(metadata, time_column)),

_sizes AS (SELECT * FROM _document_sizes('_source_ids')),

_in_time AS MATERIALIZED (SELECT * FROM _timeline('_sizes', '_dates', per)),

-- No phrase is more frequent than its rarest word.
_frequent_enough AS (SELECT * FROM _source_lexicon WHERE freq >= min_count AND _valid_ngram(ngram)),

_trend_words AS MATERIALIZED (SELECT * FROM _word_list('_frequent_enough')),

_trend_ids AS NOT MATERIALIZED (SELECT * FROM _numbered('_source_ids', '_source_lexicon', '_trend_words')),

_in_documents AS (
    SELECT w1, w2, w3, w4, w5, w6, w7, w8, doc_id, count(*) AS k FROM _ngrams('_trend_ids', ngram) GROUP BY ALL
),

_sloped AS MATERIALIZED (
    SELECT _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS run, * EXCLUDE (w1, w2, w3, w4, w5, w6, w7, w8)
    FROM _slopes('_in_documents', '_in_time', confidence, min_count, min_docs)
),

_spelled_slopes AS (
    SELECT array_to_string(words, ' ') AS item, * FROM _spelled_ngrams('_sloped', '_trend_words')
)

SELECT * FROM _strongest_first('_spelled_slopes');
