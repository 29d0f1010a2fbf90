-- True, unless a robust measure was asked for, and none of the candidates has a number of documents.
CREATE OR REPLACE MACRO _can_rank(measure, candidates, with_docs) AS
_applies(
    CASE
        WHEN _is_robust(measure::VARCHAR) AND candidates > 0 AND with_docs = 0
            THEN measure || ' counts documents, and these counts came without `docs`. Rank by '
            || _conservative_twin(measure::VARCHAR) || ', or add that column.'
    END
);
