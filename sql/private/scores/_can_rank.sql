-- True, unless a robust measure is to rank candidates of which none has a number of documents.
CREATE OR REPLACE MACRO _can_rank(measure, candidates, with_docs) AS
_applies(
    CASE
        WHEN measure SIMILAR TO '(robust|range)_.*' AND candidates > 0 AND with_docs = 0
            THEN measure || ' counts documents, and these counts came without `docs`. Rank by '
            || _conservative_twin(measure) || ', or add that column.'
    END
);
