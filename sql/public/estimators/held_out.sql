-- The held-out estimate: items seen r times in `train` share what they make up of `other`, p = C_r / (N_r N').
-- One row per r: r, n_r, r_star, p, mass, c_r. The default bins come from the vocabulary of both parts.
-- Without `other`, the parts are the odd and the even sentences of `train`.
-- Example: FROM held_out('odd_sentences', 'even_sentences')
CREATE OR REPLACE MACRO held_out(train := 'tokens', other := NULL, ngram := 2, bins := NULL) AS TABLE
WITH _joint AS (SELECT * FROM _joint_spectrum(train, other, ngram, bins))

SELECT r, n_r, r_star, p, mass, c_r::BIGINT AS c_r FROM _held_out('_joint') ORDER BY r;
