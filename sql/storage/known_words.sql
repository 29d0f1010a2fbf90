-- The vocabulary in the shape of staged words. A negative slot carries the id that the word has already.
SELECT -word_id::BIGINT AS slot, word, 0 AS freq, 0 AS docs, 0 AS edge_doc FROM _words;
