-- Tokens that were joined by spaces, without those that print would not have. A straight quotation mark keeps its
-- spaces, as it does not show whether it opens or closes.
CREATE OR REPLACE MACRO _as_prose(line) AS
regexp_replace(
    regexp_replace(
        regexp_replace(line, ' ([,.;:!?…)\]}%”’।،؛؟]+|''''|(?i:n[''’]t|[''’](?:s|d|m|ll|re|ve)))(\s|$)', '\1\2', 'g'),
        ' ([,.;:!?…)\]}%”’]+|'''')(\s|$)|(^|\s)([(\[{“‘¿¡$£]|``) ', '\1\2\3\4', 'g'
    ),
    ' ?([\p{Han}\x{3001}-\x{30FF}\x{FF01}-\x{FF60}]+) ?', '\1', 'g'
);
