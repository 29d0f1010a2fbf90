-- The words that are alike in lower case, found for each query.
CREATE OR REPLACE VIEW _case_variants AS
SELECT * FROM _case_classes('_words');
