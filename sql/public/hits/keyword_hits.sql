-- The hits that the `freq` of a row of `keywords` counts, with the two sides made alike. If that cut off clitics, the
-- token "don't" is a hit of "do" and of "n't".
-- Example: WITH one AS (FROM lower_ids WHERE doc_id = 1), rest AS (FROM lower_ids WHERE doc_id > 1)
--     FROM keyword_hits('time', 'one', 'rest')
CREATE OR REPLACE MACRO keyword_hits(keyword, target, reference, ngram := 1) AS TABLE
WITH _our_ids AS NOT MATERIALIZED (SELECT * FROM _side_ids(target)),

_our_words AS MATERIALIZED (SELECT * FROM _side_lexicon(target)),

_their_words AS MATERIALIZED (SELECT * FROM _side_lexicon(reference)),

_our_entries AS MATERIALIZED (SELECT * FROM _listed_terms(target, ngram)),

_their_entries AS MATERIALIZED (SELECT * FROM _listed_terms(reference, ngram)),

_unlike AS MATERIALIZED (
    SELECT *
    FROM _differences(
        '_our_words', '_our_entries', '_their_words', '_their_entries', _may_differ(target, reference), ngram
    )
),

_our_lexicon AS MATERIALIZED (SELECT id, word FROM _alike('_our_words', '_unlike')),

_sought_items AS MATERIALIZED (SELECT keyword::VARCHAR AS word),

_sought_words AS MATERIALIZED (SELECT * FROM _words_in('_sought_items', '_our_lexicon', ngram)),

_sought_sightings AS (SELECT * FROM _ngram_sightings('_our_ids', '_our_lexicon', '_sought_words', ngram))

SELECT doc_id, sentence_id, position AS first_position, last_position
FROM _spelled_items('_sought_sightings', '_sought_words', ngram)
SEMI JOIN _sought_items USING (word);
