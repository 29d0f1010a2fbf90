-- Notes the words that are new. They have the highest ids. Counts without text are never searched.
INSERT INTO _initials
SELECT word_id, _initials_of(word) AS initials
FROM _words
WHERE
    word_id > (SELECT coalesce(max(known.word_id), 0) FROM _initials AS known)
    AND EXISTS (SELECT 1 FROM _tokens WHERE position > $after)
-- A search then skips most of the table.
ORDER BY initials;
