-- The _tallies of the n-grams of some (word, freq) that are seen `lowest` times or more, with `word` for their item.
-- No n-gram is more frequent than its rarest word. Some that are seen only `kept` times are there too, maybe with too
-- low a count.
CREATE OR REPLACE MACRO _ngrams_above(ids, lexicon, allowed, ngram, witnesses, marks, lowest, kept) AS TABLE
WITH _frequent_enough AS (SELECT * FROM query_table(allowed) WHERE freq >= lowest),

_frequent_words AS MATERIALIZED (SELECT * FROM _word_list('_frequent_enough')),

_sighted_ngrams AS NOT MATERIALIZED (SELECT * FROM _ngram_sightings(ids, lexicon, '_frequent_words', ngram)),

_judged_ngrams AS NOT MATERIALIZED (SELECT * FROM _with_names('_sighted_ngrams', marks, ngram - 1)),

_unspelled_tallies AS MATERIALIZED (SELECT * FROM _count_sightings('_judged_ngrams', ids, witnesses)),

_kept_tallies AS (
    SELECT *
    FROM _unspelled_tallies AS tally
    SEMI JOIN (SELECT item FROM _unspelled_tallies GROUP BY item HAVING sum(freq) >= kept) USING (item)
)

SELECT * FROM _spelled_items('_kept_tallies', '_frequent_words', ngram);
