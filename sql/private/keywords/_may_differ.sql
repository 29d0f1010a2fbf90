-- Whether two sides may have been cut or spelled by different rules. Two parts of the corpus, as ids, have not.
CREATE OR REPLACE MACRO _may_differ(target, reference) AS
_has_column(target, ['word']) OR _has_column(reference, ['word']);
