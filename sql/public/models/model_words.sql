-- The words of a language model of a source: id, word, and the `token` that it stands for. <s> has the id -2, </s> has
-- -1 and <unk> 0. The others may differ from one call to the next, so keep the rows in a table or a MATERIALIZED CTE.
-- Example: FROM model_words()
CREATE OR REPLACE MACRO model_words(source := 'tokens') AS TABLE
WITH _model_lexicon AS (
    SELECT * FROM _lexicon(source)
)

SELECT id, _escaped(entry.word) AS word, entry.word AS token FROM _word_list('_model_lexicon') AS entry
UNION ALL
SELECT unnest([-2, -1, 0]) AS id, unnest(['<s>', '</s>', '<unk>']) AS word, NULL AS token;
