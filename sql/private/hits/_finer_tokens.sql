-- A token as a list of the pieces that a treebank makes of it: at clitics and elisions, and at what matches `joint`.
CREATE OR REPLACE MACRO _finer_tokens(token, joint) AS
CASE
    -- A `joint` that is no constant is compiled for each token, and most have nothing to cut.
    WHEN regexp_full_match(token, '\pL+') AND token <> 'cannot' THEN [token]
    ELSE _split_phrase(regexp_replace(
        regexp_replace(
            regexp_replace(regexp_replace(token, '^(can)(not)$', '\1 \2'), '(\pL)(' || _clitic() || ')$', '\1 \2'),
            '^((?:[^\PLq]\pL{0,5}|qu(?:oiqu|ell|est|ant)?)'')(\pL)', '\1 \2'
        ),
        joint, ' \0 ', 'g'
    ))
END;
