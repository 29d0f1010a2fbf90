-- One row on what it takes to make two sides alike, from the lexicon and the list of each: whether to fold their case,
-- as a list is in one case only, and whether to cut off clitics, as just one side has done. Two parts of the corpus are
-- alike already.
CREATE OR REPLACE MACRO _differences(our_lexicon, our_list, their_lexicon, their_list, applies, ngram) AS TABLE
-- As an aggregate it is known to be one row. Otherwise DuckDB expects none, and hashes the larger side of later joins.
SELECT
    coalesce(
        bool_or((ours.is_list OR theirs.is_list) AND (ours.casing <> theirs.casing OR ours.casing = 'lower')), FALSE
    )
        AS folds,
    coalesce(bool_or(ours.cuts_clitics <> theirs.cuts_clitics), FALSE) AS cuts
FROM _habits(our_lexicon, our_list, applies) AS ours, _habits(their_lexicon, their_list, applies) AS theirs
WHERE _applies(
    CASE
        WHEN ngram > 1 AND ours.cuts_clitics <> theirs.cuts_clitics
            THEN 'One side has "do n''t" as two tokens, and the other "don''t" as one, so their phrases cannot be '
            || 'compared. Compare single words, or ingest both in the same way.'
    END
);
