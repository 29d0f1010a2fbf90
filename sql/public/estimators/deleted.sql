-- Deleted estimation: the held-out estimate both ways round, r* = (C_r⁰¹ + C_r¹⁰) / (N_r⁰ + N_r¹).
-- One row per r: r, n_r, r_star, p, mass. Counts are those of one part, so n_r is the mean of the two.
-- Without `other`, the parts are the odd and the even sentences of `one`.
-- Example: FROM deleted('odd_sentences', 'even_sentences')
CREATE OR REPLACE MACRO deleted(one := 'tokens', other := NULL, ngram := 2, bins := NULL) AS TABLE
WITH _joint AS (SELECT * FROM _joint_spectrum(one, other, ngram, bins))

SELECT * FROM _deleted('_joint') ORDER BY r;
