-- The ways a corpus may have cut a phrase, as lists of words: at its spaces, by the tokenizer, or not at all.
CREATE OR REPLACE MACRO _phrase_readings(phrase) AS
[
    _split_phrase(phrase),
    flatten(list_transform(_split_phrase(phrase), lambda run: _tokenize(run))),
    [nfc_normalize(phrase)]
];
