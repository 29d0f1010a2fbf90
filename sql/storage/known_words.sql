-- The words that the corpus has already, in the shape of staged words. They bring their ids, and add no counts.
SELECT 0::BIGINT AS slot, word, 0 AS freq, 0 AS docs, 0 AS edge_doc, word_id AS known_id FROM _words;
