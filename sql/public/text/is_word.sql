-- True if the token has a letter in it, so false for punctuation and numbers.
-- Example: FROM word_counts WHERE is_word(word)
CREATE OR REPLACE MACRO is_word(token) AS
regexp_matches(token, '\pL');
