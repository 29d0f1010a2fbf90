-- The words of a model of a source: id, word, and the `token` that it stands for. Materialise it, as for _lexicon.
CREATE OR REPLACE MACRO _model_words(source) AS TABLE
SELECT _model_id(spelled, number) AS id, spelled AS word, token
FROM (
    SELECT id AS number, _escaped(word) AS spelled, word AS token FROM _lexicon(source)
    UNION ALL
    SELECT 0 AS number, unnest(['<s>', '</s>', '<unk>']) AS spelled, NULL AS token
);
