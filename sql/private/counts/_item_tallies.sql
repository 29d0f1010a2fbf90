-- The _tallies of the words or phrases that are the `word` of some items, with `word` for their item.
CREATE OR REPLACE MACRO _item_tallies(items, ids, lexicon, ngram, witnesses) AS TABLE
WITH _their_words AS MATERIALIZED (SELECT * FROM _words_in(items, lexicon, ngram)),

_their_sightings AS NOT MATERIALIZED (SELECT * FROM _ngram_sightings(ids, lexicon, '_their_words', ngram)),

_their_tallies AS (SELECT * FROM _count_sightings('_their_sightings', ids, witnesses))

SELECT * FROM _spelled_items('_their_tallies', '_their_words', ngram) SEMI JOIN query_table(items) USING (word);
