-- A key that orders text as a person would, by Unicode's collation. NULL for other values, which order themselves.
-- Example: SELECT word FROM word_counts ORDER BY alphabetical(word)
CREATE OR REPLACE MACRO alphabetical(item) AS
CASE WHEN typeof(item) = 'VARCHAR' THEN icu_sort_key(item::VARCHAR, 'en') END;
