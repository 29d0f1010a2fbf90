-- The regular expression for a token in a run of text without white space. The first alternative that matches wins.
-- Python's `regex` runs it too, so it keeps to what that and RE2 share.
-- Example: SELECT regexp_extract_all('(tea),', token_pattern())
CREATE OR REPLACE MACRO token_pattern() AS
format(
    concat_ws(
        '|',
        -- An address has only the brackets that it opens and closes.
        '(?:(?:[Hh]ttps?|HTTPS?|ftp)://|www\.)(?:[{0}{1}]|\([{0}{1}]*\)|\[\])*(?:[A-Za-z0-9/=#_{1}]|\([{0}{1}]*\))',
        '[A-Za-z0-9][A-Za-z0-9._+-]{{0,63}}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+',
        -- An initial. I and Я are words.
        '[^\P{{Lu}}IЯ]\.(?:''s\b|$)',
        -- A stretch of a script without spaces. Ingest has cut those into words already.
        '[{8}][{8}\pM]*',
        -- An abbreviation or a word, and any more that single joiners tie to it: U.S.-based, mother-in-law's.
        '(?:{2}|(?:{3}|{4}){5}*)(?:{6}{4}{5}*)*',
        '''s$|[.!?…]+|-+|=+|\*+|_+',
        '{7}'
    ),
    -- 0 and 1: what an address is made of. Scripts without spaces are left out, as their text may follow it directly.
    '!#-''*-;=?-Z\\^-~',
    '\x{C0}-\x{58F}\x{5D0}-\x{5EA}\x{620}-\x{669}\x{900}-\x{963}\x{1E00}-\x{1EFF}',
    -- 2: an abbreviation.
    '(?:Mrs?|Ms|Messrs|Mme|Mlle|Dr|Prof|Rev|Hon|St|Sr|Jr|Mt|Gen|Col|Capt|Lt|Sgt|Sen|Rep|Gov|Inc|Ltd|Corp|Co'
    || '|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Fig|Vol|Ph\.D|vs|etc|cf|viz|pp|approx|bzw|usw)\.'
    || '|(?:[\p{Lu}\p{Ll}]\.){2,}(?:[A-Z]\b)?|\p{Lu}(?:\.\p{Lu})+\b|(?:[A-Z]/[A-Z]|°[CF])\b',
    -- 3: the start of an acronym such as R&D, or of one in Hebrew.
    '[A-Z]{1,9}&[A-Z]|[\x{5D0}-\x{5EA}]{1,9}"[\x{5D0}-\x{5EA}]',
    -- 4: the start of a word.
    '(?:\p{Nd}(?:[.,:٫٬]\p{Nd})*|[^' || unspaced_letters() || '\pM\pP\pS\pZ\p{Cc}\p{Cf}])',
    -- 5: what continues it. That takes in Armenian's marks over a word, Hebrew's geresh, and tone marks.
    '(?:\p{Nd}(?:[.,:٫٬]\p{Nd})*|[^' || unspaced_letters() || '\pP\pS\pZ\p{Cc}\x{200B}]'
    || '|[\x{55A}-\x{55C}\x{55E}\x{55F}\x{5F3}\x{2C2}-\x{2D7}\x{2DE}-\x{2FF}'
    || '\x{A708}-\x{A721}\x{A789}\x{A78A}\x{AB5B}])',
    -- 6: a joiner.
    '[-''·\p{Pc}\x{58A}\x{5F4}\x{2027}]',
    -- 7: a flag, or any other symbol with its modifiers.
    '[\x{1F1E6}-\x{1F1FF}]{2}|[^\pZ\p{Cc}\p{Cf}](?:[\pM\x{1F3FB}-\x{1F3FF}\x{E0020}-\x{E007F}]|\x{200D}\p{So})*',
    -- 8
    unspaced_letters()
);
