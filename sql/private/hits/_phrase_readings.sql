-- The ways a corpus may have cut a phrase, as lists of words: by the tokenizer, not at all, or at its spaces.
-- One that came in tokens may have curly apostrophes, and a treebank cuts at clitics, and often at hyphens.
-- French and Catalan are cut before a pronoun, as in dit-il.
-- In a phrase of up to eight words, any of the spaces may be inside a token, as in a Vietnamese treebank.
CREATE OR REPLACE MACRO _phrase_readings(phrase) AS
flatten(list_transform([_split_phrase(phrase)], lambda runs: list_concat(
    [flatten(list_transform(runs, lambda run: split_tokens(run))), [nfc_normalize(phrase)], runs],
    [list_transform(runs, lambda run: respell(run)), list_transform(runs, lambda run: replace(run, '''', '’'))],
    list_transform(['$^', '-', '(-t)?-\pL+|''\pL+'], lambda joint: flatten(list_transform(runs, lambda run: flatten(
        list_transform(split_tokens(run), lambda token: _finer_tokens(token, joint))
    )))),
    list_transform(
        range(1, CASE WHEN len(runs) BETWEEN 3 AND 8 THEN 1 << (len(runs) - 1) ELSE 1 END),
        -- Each bit of `kept` is a space that stays.
        lambda kept: string_split(rtrim(list_aggregate(
            list_transform(range(len(runs)), lambda i: runs[i + 1] || if((kept >> i) & 1 = 1, ' ', chr(9))),
            'string_agg', ''
        ), chr(9)), chr(9))
    )
)));
