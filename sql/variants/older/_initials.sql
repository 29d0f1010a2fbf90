-- Each word's initials, found for each query.
CREATE OR REPLACE VIEW _initials AS
SELECT word_id, _initials_of(word) AS initials FROM _words;
