-- Whether a ranking lists a word: it has a letter if `words_only`, and is none of a list of `stop_words` in any case.
CREATE OR REPLACE MACRO _is_listed(spelling, words_only, stop_words) AS
(NOT words_only OR is_word(spelling) IS NOT FALSE)
AND (
    -- Most words are ASCII, and `lower` alone is many times as fast.
    CASE
        WHEN len(stop_words::VARCHAR[]) > 0
            THEN if(strlen(spelling) = length(spelling), lower(spelling), fold_case(respell(spelling)))
    END IN (SELECT fold_case(respell(_stop)) FROM unnest(stop_words::VARCHAR[]) AS _stops (_stop))
) IS NOT TRUE;
