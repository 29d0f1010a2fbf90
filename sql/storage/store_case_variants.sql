-- Finds the words that are alike in lower case again.
CREATE OR REPLACE TABLE _case_variants AS
SELECT * FROM _case_classes('_words');
