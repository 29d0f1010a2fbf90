-- A word in lower case, as `--unit lower` reads it. `lower` alone would end ΤΗΣ in σ, where Greek writes ς.
-- In a corpus that is mostly Turkish or Azerbaijani, I becomes ı.
-- Example: SELECT fold_case('Tea')
CREATE OR REPLACE MACRO fold_case(word) AS
CASE
    WHEN _has_dotless_i() AND contains(word, 'I') THEN lower(replace(word, 'I', 'ı'))
    WHEN contains(word, 'Σ') OR contains(word, 'σ')
        -- A sigma before an apostrophe or a point is the middle of a shortened word.
        THEN regexp_replace(lower(word), '(\p{Greek}\pM*)σ($|[^\pL\pM''’.])', '\1ς\2', 'g')
    ELSE lower(word)
END;
