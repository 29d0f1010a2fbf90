-- Adds up the words of the staged batches. A new word's id comes from its first slot.
CREATE TEMP TABLE _added_words AS
SELECT
    coalesce(_words.word_id, slot + (SELECT coalesce(max(known.word_id), 0) + 1 FROM _words AS known))::INTEGER
        AS word_id,
    added.word,
    added.freq,
    added.docs,
    _words.word_id IS NULL AS is_new
FROM (
    SELECT
        word,
        min(slot) AS slot,
        sum(freq)::BIGINT AS freq,
        -- Counting distinct documents is the slow part, and one document needs none of it.
        if($is_one_document, 1, sum(docs) + count(DISTINCT edge_doc) FILTER (WHERE edge_doc > 0))::BIGINT AS docs
    FROM _staged_words
    GROUP BY word
) AS added
LEFT JOIN _words ON added.word = _words.word;
