-- The hits that the `freq` of some words, or phrases of `ngram` words, counts in `keywords`, `frequency`, `phrases` or
-- `trends`, each with its `item`. `items` is a list of them, as those rows spell them.
-- Example: FROM ngram_hits(['of the'], 2)
CREATE OR REPLACE MACRO ngram_hits(items, ngram := 1, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT id, word FROM _lexicon(source)),

_sought_items AS MATERIALIZED (SELECT unnest(items::VARCHAR[]) AS word),

_sought_words AS MATERIALIZED (SELECT * FROM _words_in('_sought_items', '_source_lexicon', ngram)),

_sought_sightings AS (SELECT * FROM _ngram_sightings('_source_ids', '_source_lexicon', '_sought_words', ngram))

SELECT doc_id, sentence_id, position AS first_position, last_position, word AS item
FROM _spelled_items('_sought_sightings', '_sought_words', ngram)
SEMI JOIN _sought_items USING (word);
