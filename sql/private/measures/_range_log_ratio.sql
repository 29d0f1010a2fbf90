-- The log ratio that a word's documents support, kept between 0 and its `conservative` one. `share` is the lower bound
-- on the share of those documents that the side which prefers it has. The odds are the other side's size over that
-- side's, in tokens or in documents, whichever is less.
CREATE OR REPLACE MACRO _range_log_ratio(share, conservative, token_odds, document_odds) AS
CASE
    WHEN conservative > 0
        THEN least(greatest(log2(least(token_odds, document_odds) * share / (1 - share)), 0), conservative)
    WHEN conservative < 0
        THEN greatest(least(log2(greatest(token_odds, document_odds) * (1 - share) / share), 0), conservative)
    ELSE conservative
END;
