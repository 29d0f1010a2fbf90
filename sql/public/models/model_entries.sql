-- A language_model with ids for its words, which is the smaller form to store. `lexicon` names the source's
-- model_words. One row per n-gram: length, the ids w1 to w8 from its last word back, p, backoff.
-- If `kept` names some rows of the lexicon, the model has only the contexts that are made of those words.
-- Example: WITH lexicon AS (FROM model_words()) FROM model_entries('lexicon', 'katz', 2)
CREATE OR REPLACE MACRO model_entries(
    lexicon, method := 'kneser_ney', ngram := 3, source := 'tokens', tuning := NULL, kept := NULL
) AS TABLE
-- Each order is a relation with as many of those ids as it has words.
-- Counts are summed from the highest order down, and probabilities built from the lowest up. The orders are written
-- out, as a recursive CTE takes twice as long. Nothing refers to those above `ngram`, so they are never planned.
-- noqa: disable=LT08
WITH _token_ids AS NOT MATERIALIZED (SELECT id, token AS word FROM query_table(lexicon)),
_model_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),
_model_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),
_model_tokens AS (SELECT * FROM _numbered('_model_ids', '_model_lexicon', '_token_ids')),
_events AS (SELECT *, 1::DOUBLE AS freq FROM _predictions('_model_tokens', source)),

_counts_8 AS MATERIALIZED (SELECT * FROM _order_counts(method, 8, '_events')),
_counts_7 AS MATERIALIZED (SELECT * FROM _order_counts(method, 7, if(ngram > 7, '_counts_8', '_events'))),
_counts_6 AS MATERIALIZED (SELECT * FROM _order_counts(method, 6, if(ngram > 6, '_counts_7', '_events'))),
_counts_5 AS MATERIALIZED (SELECT * FROM _order_counts(method, 5, if(ngram > 5, '_counts_6', '_events'))),
_counts_4 AS MATERIALIZED (SELECT * FROM _order_counts(method, 4, if(ngram > 4, '_counts_5', '_events'))),
_counts_3 AS MATERIALIZED (SELECT * FROM _order_counts(method, 3, if(ngram > 3, '_counts_4', '_events'))),
_counts_2 AS MATERIALIZED (SELECT * FROM _order_counts(method, 2, if(ngram > 2, '_counts_3', '_events'))),
_counts_1 AS MATERIALIZED (SELECT * FROM _order_counts(method, 1, if(ngram > 1, '_counts_2', '_events'))),

_all_counts AS (SELECT * FROM _all_orders('_counts_', ngram)),
_discounts AS MATERIALIZED (SELECT * FROM _model_discounts(method, '_all_counts', ngram, source, tuning)),

_p_0 AS (SELECT 0 AS w1, 0::DOUBLE AS p WHERE FALSE),
_contexts_1 AS (SELECT * FROM _order_contexts(method, 1, '_counts_1', '_discounts', '_p_0', kept)),
_p_1 AS (SELECT * FROM _order_probabilities(method, 1, '_counts_1', '_discounts', '_p_0', '_contexts_1')),
_contexts_2 AS (SELECT * FROM _order_contexts(method, 2, '_counts_2', '_discounts', '_p_1', kept)),
_p_2 AS (SELECT * FROM _order_probabilities(method, 2, '_counts_2', '_discounts', '_p_1', '_contexts_2')),
_contexts_3 AS (SELECT * FROM _order_contexts(method, 3, '_counts_3', '_discounts', '_p_2', kept)),
_p_3 AS (SELECT * FROM _order_probabilities(method, 3, '_counts_3', '_discounts', '_p_2', '_contexts_3')),
_contexts_4 AS (SELECT * FROM _order_contexts(method, 4, '_counts_4', '_discounts', '_p_3', kept)),
_p_4 AS (SELECT * FROM _order_probabilities(method, 4, '_counts_4', '_discounts', '_p_3', '_contexts_4')),
_contexts_5 AS (SELECT * FROM _order_contexts(method, 5, '_counts_5', '_discounts', '_p_4', kept)),
_p_5 AS (SELECT * FROM _order_probabilities(method, 5, '_counts_5', '_discounts', '_p_4', '_contexts_5')),
_contexts_6 AS (SELECT * FROM _order_contexts(method, 6, '_counts_6', '_discounts', '_p_5', kept)),
_p_6 AS (SELECT * FROM _order_probabilities(method, 6, '_counts_6', '_discounts', '_p_5', '_contexts_6')),
_contexts_7 AS (SELECT * FROM _order_contexts(method, 7, '_counts_7', '_discounts', '_p_6', kept)),
_p_7 AS (SELECT * FROM _order_probabilities(method, 7, '_counts_7', '_discounts', '_p_6', '_contexts_7')),
_contexts_8 AS (SELECT * FROM _order_contexts(method, 8, '_counts_8', '_discounts', '_p_7', kept)),
_p_8 AS (SELECT * FROM _order_probabilities(method, 8, '_counts_8', '_discounts', '_p_7', '_contexts_8')),

-- <s> is never predicted, and <unk> has the weight of the empty context.
_single_words AS (
    SELECT * FROM _p_1
    UNION ALL
    SELECT unnest([-2, 0]) AS w1, unnest([0, unknown]) AS p
    FROM (SELECT max(backoff) AS unknown FROM _contexts_1)
    WHERE _applies(CASE WHEN unknown IS NULL THEN 'There is no text to train a model on. Use a larger source.' END)
),

_entries_1 AS (SELECT * FROM _order_entries(1, ngram, '_single_words', '_contexts_')),
_entries_2 AS (SELECT * FROM _order_entries(2, ngram, '_p_2', '_contexts_')),
_entries_3 AS (SELECT * FROM _order_entries(3, ngram, '_p_3', '_contexts_')),
_entries_4 AS (SELECT * FROM _order_entries(4, ngram, '_p_4', '_contexts_')),
_entries_5 AS (SELECT * FROM _order_entries(5, ngram, '_p_5', '_contexts_')),
_entries_6 AS (SELECT * FROM _order_entries(6, ngram, '_p_6', '_contexts_')),
_entries_7 AS (SELECT * FROM _order_entries(7, ngram, '_p_7', '_contexts_')),
_entries_8 AS (SELECT * FROM _order_entries(8, ngram, '_p_8', '_contexts_'))

SELECT * FROM _all_orders('_entries_', ngram)
UNION ALL BY NAME
SELECT 0 AS w1, 0 AS w2, 0 AS w3, 0 AS w4, 0 AS w5, 0 AS w6, 0 AS w7, 0 AS w8 WHERE FALSE;
