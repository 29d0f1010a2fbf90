-- Format 3 keeps the text as written, and its spans. Both come only when a file is read again.
ALTER TABLE _tokens ADD COLUMN _space_before UTINYINT;
ALTER TABLE _tokens ADD COLUMN _as_written VARCHAR;
CREATE TABLE _spans (kind VARCHAR, doc_id BIGINT, first_position BIGINT, last_position BIGINT);

CREATE TABLE _records (name VARCHAR, doc_id BIGINT);
CREATE TABLE _case_variants (word_id INTEGER, lower_id INTEGER);

-- The pairs are spelled. The blank digest marks their scores as stale, so those are filled in next.
CREATE OR REPLACE TABLE _pairs AS
SELECT
    first_word.word AS w1, second_word.word AS w2, n12, n1, n2, n, pair.docs,
    conservative_mi, robust_mi, NULL::DOUBLE AS conservative_mi_reverse, NULL::DOUBLE AS conservative_log_dice,
    NULL::DOUBLE AS conservative_delta_p, NULL::DOUBLE AS conservative_log_ratio, NULL::DOUBLE AS robust_log_dice
FROM _pairs AS pair
INNER JOIN _words AS first_word ON pair.id1 = first_word.word_id
INNER JOIN _words AS second_word ON pair.id2 = second_word.word_id;

UPDATE _colloc SET format_version = 3, scores_digest = '';
