-- A relation, with the distance to the far end of a pattern's match in some letters, or NULL if there is none.
-- A pattern that ends in $ is for the letters to the left.
CREATE OR REPLACE MACRO _link(deprel, letters, pattern) AS
CASE
    WHEN regexp_matches(letters, pattern) THEN
        { 'deprel': deprel, 'distance': length(regexp_extract(letters, pattern)) * if(ends_with(pattern, '$'), -1, 1) }
END;
