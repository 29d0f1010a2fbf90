-- Lidstone's λ, chosen on the even sentences for the counts of the odd.
-- Parameters: ngram (2).
SELECT * FROM tune_lidstone(ngram := coalesce(getvariable('ngram')::INTEGER, 2));
