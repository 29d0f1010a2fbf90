-- A typed token as a list of words, given those of its _possible_parts that are `known`, the longest first.
CREATE OR REPLACE MACRO _in_parts(token, known) AS
CASE
    WHEN _is_unspaced(token) THEN regexp_extract_all(token, array_to_string(known || ['.\pM*'], '|'))
    ELSE _split_phrase(regexp_replace(
        token,
        array_to_string(list_transform(known || ['$'], lambda part: if(part LIKE '-%', part || '$', '^' || part)), '|'),
        ' \0 ', 'g'
    ))
END;
