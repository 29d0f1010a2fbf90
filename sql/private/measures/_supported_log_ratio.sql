-- The log ratio that a word's witnesses or bursts support, kept between 0 and its `conservative` one. `share` is the
-- lower bound on the share of those that the side which prefers it has. The odds are the other side's size over that
-- side's, in tokens or, if that is given and less, in witnesses.
CREATE OR REPLACE MACRO _supported_log_ratio(share, conservative, token_odds, witness_odds) AS
CASE
    WHEN conservative > 0
        THEN least(greatest(log2(least(token_odds, witness_odds) * share / (1 - share)), 0), conservative)
    WHEN conservative < 0
        THEN greatest(least(log2(greatest(token_odds, witness_odds) * (1 - share) / share), 0), conservative)
    ELSE conservative
END;
