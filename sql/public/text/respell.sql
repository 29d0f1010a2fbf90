-- Raw text with one spelling for what print and keyboards spell in several ways, as ingest stores it.
-- Example: SELECT respell('don’t')
CREATE OR REPLACE MACRO respell(raw_text) AS
CASE
    WHEN strlen(raw_text) = length(raw_text) THEN raw_text
    -- Accented Latin letters, Greek and Cyrillic need nothing either.
    WHEN NOT regexp_matches(raw_text, '[^\x00-\xAC\xAE-\x{2BB}\x{388}-\x{482}]') THEN raw_text
    ELSE nfc_normalize(replace(replace(replace(replace(replace(replace(replace(
        regexp_replace(
            regexp_replace(
                regexp_replace(
                    -- nfc_normalize would stop at a NUL.
                    replace(raw_text, chr(0), chr(1)),
                    -- A soft hyphen with the line break that it allowed, invisible marks, and Arabic's stretched joins.
                    '\x{AD}[ \t]*\r?\n[ \t]*(\pL)'
                    || '|[\x{AD}\x{34F}\x{61C}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2060}-\x{2069}\x{FEFF}]'
                    || '|\x{640}+(\p{Arabic})',
                    '\1\2', 'g'
                ),
                '(\pL\pM*)\x{2BC}(\pL)|[’‘]', '\1''\2', 'g'
            ),
            '[\x{2010}\x{2011}]', '-', 'g'
        ),
        'ﬀ', 'ff'
    ), 'ﬁ', 'fi'), 'ﬂ', 'fl'), 'ﬃ', 'ffi'), 'ﬄ', 'ffl'), 'ﬅ', 'st'), 'ﬆ', 'st'))
END;
