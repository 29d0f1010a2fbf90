-- The _tallies of the words or phrases that are the `word` of some items, with `word` for their item.
CREATE OR REPLACE MACRO _item_tallies(items, ids, lexicon, ngram, witnesses) AS TABLE
WITH _their_words AS MATERIALIZED (SELECT * FROM _words_in(items, lexicon, ngram)),

_their_sightings AS NOT MATERIALIZED (SELECT * FROM _ngram_sightings(ids, lexicon, '_their_words', ngram)),

_word_tallies AS (SELECT * FROM _count_sightings('_their_sightings', ids, witnesses)),

_of_words AS (SELECT * FROM _spelled_items('_word_tallies', '_their_words', 1)),

-- Most phrases of these words are not among the items, and are dropped before they are counted.
_of_the_phrases AS NOT MATERIALIZED (
    SELECT * FROM _spelled_items('_their_sightings', '_their_words', ngram) SEMI JOIN query_table(items) USING (word)
),

_of_phrases AS (SELECT * FROM _count_sightings('_of_the_phrases', ids, witnesses))

SELECT * FROM query_table(if(ngram = 1, '_of_words', '_of_phrases'));
