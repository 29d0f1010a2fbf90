-- One row per eight words in a row, in one document of some of the corpus's tokens: first_position, last_position, and
-- a `fingerprint` of the words. They lie within 256 tokens.
CREATE OR REPLACE MACRO _eight_word_runs(stored) AS TABLE
SELECT
    position AS first_position,
    lead(position, 7) OVER () AS last_position,
    hash(
        word_id, lead(word_id, 1) OVER (), lead(word_id, 2) OVER (), lead(word_id, 3) OVER (),
        lead(word_id, 4) OVER (), lead(word_id, 5) OVER (), lead(word_id, 6) OVER (), lead(word_id, 7) OVER ()
    ) AS fingerprint
-- A window streams over sorted rows. With an order of its own it would hold them all once more.
FROM (SELECT position, doc_id, word_id FROM _wording(stored) WHERE is_wording ORDER BY ALL)
QUALIFY lead(doc_id, 7) OVER () = doc_id AND last_position - first_position < 256;
