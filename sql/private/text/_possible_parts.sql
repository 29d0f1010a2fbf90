-- What ingest may have cut out of a typed token, by its language: any stretch of a script without spaces, or else an
-- elided word at its start, as in l'eau, and a pronoun at its end, as in dit-il.
CREATE OR REPLACE MACRO _possible_parts(token) AS
CASE
    WHEN regexp_full_match(token, '[\pM' || unspaced_letters() || ']+')
        THEN flatten(list_transform(
            range(length(token)), lambda i: list_transform(range(1, 21), lambda n: substring(token, i + 1, n))
        ))
    ELSE regexp_extract_all(token, '^\pL+''|(?:-t)?-\pL+$')
END;
