-- The tokens in one run of text without white space, as a list. The first alternative that matches wins.
-- Ingest and search both call this, so a phrase is cut as the corpus was.
CREATE OR REPLACE MACRO _tokenize(raw_text) AS
regexp_extract_all(
    _respelled(raw_text),
    concat_ws(
        '|',
        '(?:https?://|www\.)[!#-;=?-~]*[A-Za-z0-9/=#_]',
        '[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+',
        '(?:Mrs?|Ms|Messrs|Mme|Mlle|Dr|Prof|Rev|Hon|St|Sr|Jr|Mt|Gen|Col|Capt|Lt|Sgt|Sen|Rep|Gov|Inc|Ltd|Corp|Co'
        || '|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Fig|Vol|Ph\.D|vs|etc|cf|viz|pp|approx|bzw|usw)\.',
        '(?:[\p{Lu}\p{Ll}]\.){2,}(?:[A-Z]\b)?',
        '\p{Lu}(?:\.\p{Lu})+\b',
        '[A-HJ-Z]\.$',
        -- A word: runs of letters, digits and marks, with one joiner between them.
        '(?:\p{Nd}+(?:[.,:٫٬]\p{Nd}+)+|[^\p{Han}\pM\pP\pS\pZ\p{Cc}\p{Cf}])[^\p{Han}\pP\pS\pZ\p{Cc}\x{200B}]*'
        || '(?:[-''_·׳״](?:\p{Nd}+(?:[.,]\p{Nd}+)+|[^\p{Han}\pP\pS\pZ\p{Cc}\p{Cf}])'
        || '[^\p{Han}\pP\pS\pZ\p{Cc}\x{200B}]*)*',
        '[.!?…]+|-+|=+|\*+|_+',
        '[\x{1F1E6}-\x{1F1FF}]{2}',
        '[^\pZ\p{Cc}\p{Cf}](?:[\pM\x{1F3FB}-\x{1F3FF}\x{E0020}-\x{E007F}]|\x{200D}\p{So})*'
    )
);
