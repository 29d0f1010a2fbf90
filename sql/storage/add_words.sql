-- Adds the words of the staged batches to the vocabulary. A new word's id comes from its first slot.
MERGE INTO _words USING (
    SELECT
        word,
        min(slot) + (SELECT coalesce(max(known.word_id), 0) + 1 FROM _words AS known) AS word_id,
        sum(freq) AS freq,
        -- Counting distinct documents is the slow part, and one document needs none of it.
        if($is_one_document, 1, sum(docs) + count(DISTINCT edge_doc) FILTER (WHERE edge_doc > 0)) AS docs
    FROM _staged_words
    GROUP BY word
) AS added ON _words.word = added.word
WHEN MATCHED THEN UPDATE SET freq = _words.freq + added.freq, docs = _words.docs + added.docs
WHEN NOT MATCHED THEN INSERT VALUES (added.word_id, added.word, added.freq, added.docs);
