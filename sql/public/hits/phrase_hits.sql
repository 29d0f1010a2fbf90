-- The hits of a word or phrase as a person types it: in any case, and however the source has cut it into tokens.
-- Example: FROM phrase_hits('of the')
CREATE OR REPLACE MACRO phrase_hits(phrase, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source))

SELECT * FROM _hits(phrase, '_source_ids', '_source_lexicon');
