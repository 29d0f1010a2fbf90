-- The n-grams of _spelled tokens as tokens, their words joined by spaces: doc_id, word.
CREATE OR REPLACE MACRO _ngrams_as_words(spelled, ngram) AS TABLE
SELECT doc_id, concat_ws(' ', w1, w2, w3, w4, w5, w6, w7, w8) AS word FROM _ngrams(spelled, ngram);
