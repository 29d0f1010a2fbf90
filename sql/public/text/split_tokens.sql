-- The tokens in one run of text without white space, as a list.
-- Ingest and search both call this, so a phrase is cut as the corpus was.
-- Example: SELECT split_tokens('(tea),')
CREATE OR REPLACE MACRO split_tokens(raw_text) AS
regexp_extract_all(respell(raw_text), token_pattern());
