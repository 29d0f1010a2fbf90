-- A letter for a token's class, from a Universal, Penn or Brown tag: Noun, Adjective, Verb, past participlE, Be, Have,
-- auXiliary, adveRb, Determiner or number, Preposition, Conjunction, parTicle, prOnoun. Any other is a hyphen.
CREATE OR REPLACE MACRO _word_class(tag, word) AS
CASE
    WHEN regexp_matches(tag, '(?i)^(aux$|verb$|v[bvh]|be|hv)') THEN CASE
        WHEN lower(word) IN ('be', 'am', 'is', 'are', 'was', 'were', 'been', 'being', '''s', '''re', '''m') THEN 'B'
        WHEN lower(word) IN ('have', 'has', 'had', 'having', '''ve') THEN 'H'
        WHEN upper(tag) = 'AUX' THEN 'X'
        WHEN regexp_matches(tag, '(?i)^v.n') THEN 'E'
        ELSE 'V'
    END
    -- A possessive stands where a determiner would.
    WHEN regexp_matches(tag, '(?i)^((det|num|pdt|pos|dt[isx]?|at|ap|ab[nx]|cd|od)(-|$)|(nn|np|pp|prp)s?\$)') THEN 'D'
    WHEN regexp_matches(tag, '(?i)^(noun$|propn$|nn|np)') THEN 'N'
    WHEN regexp_matches(tag, '(?i)^(adj$|jj)') THEN 'A'
    WHEN regexp_matches(tag, '(?i)^(md|do[dz]?(\*|-|$)|\*)') OR lower(word) IN ('not', 'n''t') THEN 'X'
    WHEN regexp_matches(tag, '(?i)^(adv$|rb|ql)') THEN 'R'
    WHEN regexp_matches(tag, '(?i)^(adp|in)(-|$)') THEN 'P'
    WHEN regexp_matches(tag, '(?i)^(c?conj|cc)(-|$)') AND lower(word) <> 'but' THEN 'C'
    WHEN regexp_matches(tag, '(?i)^rp(-|$)') THEN 'T'
    WHEN regexp_matches(tag, '(?i)^(pron|prp|pp|ppo)(-|$)') THEN 'O'
    ELSE '-'
END;
