-- True if nothing speaks against an estimator, and otherwise an error that says what does.
CREATE OR REPLACE MACRO _applies(objection) AS
CASE WHEN objection IS NULL THEN TRUE ELSE error(objection) END;
