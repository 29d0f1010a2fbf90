-- The tokens in one run of text without white space, as a list.
-- Ingest and search both call this, so a phrase is cut as the corpus was.
CREATE OR REPLACE MACRO _tokenize(raw_text) AS
regexp_extract_all(_respelled(raw_text), _token_pattern());
