-- Some _predictions, once for each `length` up to `ngram`, with 0 for the words beyond it and no column for those
-- beyond `ngram`. Of the other columns, `event` and `times` are kept.
CREATE OR REPLACE MACRO _endings(predictions, ngram) AS TABLE
SELECT
    COLUMNS('^(event|times|length)$'),
    if(length >= right(alias(COLUMNS('^w[1-' || ngram || ']')), 1)::UTINYINT, COLUMNS('^w[1-' || ngram || ']'), 0)
        AS "\0"  -- noqa: RF05
FROM query_table(predictions), (SELECT k::UTINYINT AS length FROM range(1, ngram + 1) AS lengths (k));
