-- A token as a list of the pieces that a treebank makes of it: at clitics and elisions, and at what matches `joint`.
CREATE OR REPLACE MACRO _finer_tokens(token, joint) AS
_split_phrase(regexp_replace(
    regexp_replace(
        regexp_replace(regexp_replace(token, '^(can)(not)$', '\1 \2'), '(\pL)(' || _clitic() || ')$', '\1 \2'),
        '^((?:[^\PLq]\pL{0,5}|qu(?:oiqu|ell|est|ant)?)'')(\pL)', '\1 \2'
    ),
    joint, ' \0 ', 'g'
));
