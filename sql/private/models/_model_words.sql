-- The words of a model of a source: id, word, and the `token` that it stands for. Materialise it, as for _word_list.
-- <s> has the lowest id, -2, and </s> has -1.
CREATE OR REPLACE MACRO _model_words(source) AS TABLE
WITH _model_lexicon AS (
    SELECT * FROM _lexicon(source)
)

SELECT id, _escaped(entry.word) AS word, entry.word AS token FROM _word_list('_model_lexicon') AS entry
UNION ALL
SELECT unnest([-2, -1, 0]) AS id, unnest(['<s>', '</s>', '<unk>']) AS word, NULL AS token;
