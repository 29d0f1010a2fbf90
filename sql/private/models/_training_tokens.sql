-- A source with the ids of its own _model_words for words.
CREATE OR REPLACE MACRO _training_tokens(source, lexicon) AS TABLE
WITH _training_words AS NOT MATERIALIZED (
    SELECT id, token AS word FROM query_table(lexicon)
)

SELECT * FROM _numbered(source, '_training_words');
