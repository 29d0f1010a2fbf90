-- True for a number of documents that n12 occurrences can be in, NULL if one is NULL, and an error otherwise.
CREATE OR REPLACE MACRO _possible_docs(n12, docs) AS
CASE
    WHEN n12 + docs IS NULL THEN NULL
    WHEN _robust_successes(n12, docs) IS NOT NULL AND docs = floor(docs) THEN TRUE
    ELSE error(format(
        'docs = {:.16g} with n12 = {:.16g} is impossible. A pair is in 1 to n12 documents.', docs::DOUBLE, n12::DOUBLE
    ))
END;
