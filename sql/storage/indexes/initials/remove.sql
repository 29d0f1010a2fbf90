-- Forgets the words that only the documents in _removed have, as their ids may be given out again.
DELETE FROM _initials
WHERE word_id IN (
    SELECT word_id
    FROM _tokens
    INNER JOIN _words USING (word_id)
    WHERE doc_id IN (SELECT _removed.doc_id FROM _removed)
    GROUP BY word_id, freq
    HAVING count(*) = freq
);
