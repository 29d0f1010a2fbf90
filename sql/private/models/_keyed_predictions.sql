-- The _predictions of some _keyed_tokens: doc_id, sentence_id, and the `keys` of their last `ngram` words.
CREATE OR REPLACE MACRO _keyed_predictions(keyed, ngram) AS TABLE
SELECT
    doc_id,
    sentence_id,
    concat(
        if(ngram > 7, w8, ''), if(ngram > 6, w7, ''), if(ngram > 5, w6, ''), if(ngram > 4, w5, ''),
        if(ngram > 3, w4, ''), if(ngram > 2, w3, ''), if(ngram > 1, w2, ''), w1
    ) AS keys
FROM _predictions(keyed, '<s> ', '</s>');
