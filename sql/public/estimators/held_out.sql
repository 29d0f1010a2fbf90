-- The held-out estimate: items seen r times in `train` share what they make up of `other`, p = C_r / (N_r N').
-- One row per r: r, n_r, r_star, p, mass, c_r. The default bins come from the vocabulary of both parts.
CREATE OR REPLACE MACRO held_out(train := 'odd_sentences', other := 'even_sentences', ngram := 2, bins := NULL) AS TABLE
SELECT
    r,
    n_r,
    total * c_r / (nullif(n_r, 0) * other_total) AS r_star,
    r_star / total AS p,
    c_r / other_total AS mass,
    c_r::BIGINT AS c_r
FROM _held_out_table(train, other, ngram, bins)
ORDER BY r;
