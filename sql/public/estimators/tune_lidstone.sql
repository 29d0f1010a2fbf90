-- The λ under which Lidstone's law, trained on `train`, gives `other` the highest likelihood.
-- One row: alpha (that λ), mixture_weight, and the cross_entropy on `other` in bits. The parts are as for held_out.
-- Example: FROM tune_lidstone('odd_sentences', 'even_sentences')
CREATE OR REPLACE MACRO tune_lidstone(train := 'tokens', other := NULL, ngram := 2, bins := NULL) AS TABLE
WITH _joint AS (SELECT * FROM _joint_spectrum(train, other, ngram, bins))

SELECT * FROM _tuned_alpha('_joint');
