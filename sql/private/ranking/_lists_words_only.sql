-- A macro gives every row until it is given a `top_n`. Then it ranks as the commands do, and lists only words.
CREATE OR REPLACE MACRO _lists_words_only(words_only, top_n) AS
coalesce(words_only::BOOLEAN, top_n IS NOT NULL);
