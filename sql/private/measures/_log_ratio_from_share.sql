-- The log ratio of rates when this share of a word's tokens falls in n1 of the n positions.
CREATE OR REPLACE MACRO _log_ratio_from_share(share, n1, n) AS
log2((n - n1) / n1 / (1 / share - 1));
