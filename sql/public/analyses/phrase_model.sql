-- One row per phrase that is worth a token of its own, for `merge_phrases`: phrase, words, freq, docs, conservative_mi,
-- robust_mi. It has two to `longest` words (at most 4), each with a letter, and at every cut its `measure`, which is
-- either MI, reaches `min_score` bits. It is seen `min_count` times: by default three, and once in two million tokens.
-- Left out is what occurs almost only inside one longer n-gram that passes those tests, as "York Stock" does.
CREATE OR REPLACE MACRO phrase_model(
    source := 'tokens', confidence := 0.99, longest := 4, min_count := NULL, measure := 'robust_mi', min_score := 6
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source))

SELECT * FROM _phrase_model('_source_ids', '_source_lexicon', confidence, longest, min_count, measure, min_score);
