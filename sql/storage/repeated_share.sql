-- Roughly how many runs of twelve tokens the corpus has, and how many of them occurred earlier. It counts just one
-- fingerprint in $one_in, but every copy of that. The tokens are read as they are stored, which needs no sort.
SELECT count(*) * $one_in AS runs, (count(*) - count(DISTINCT fingerprint)) * $one_in AS repeated
FROM (
    SELECT
        hash(
            word_id, lag(word_id, 1) OVER (), lag(word_id, 2) OVER (), lag(word_id, 3) OVER (),
            lag(word_id, 4) OVER (), lag(word_id, 5) OVER (), lag(word_id, 6) OVER (), lag(word_id, 7) OVER (),
            lag(word_id, 8) OVER (), lag(word_id, 9) OVER (), lag(word_id, 10) OVER (), lag(word_id, 11) OVER ()
        ) AS fingerprint
    FROM _tokens
)
WHERE fingerprint % $one_in::UBIGINT = 0;
