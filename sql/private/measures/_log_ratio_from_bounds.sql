-- The log ratio nearest to 0 within an interval on the share.
CREATE OR REPLACE MACRO _log_ratio_from_bounds(share_lower, share_upper, n12, n1, n2, n) AS
CASE
    WHEN _has_four_cells(n12, n1, n2, n) AND n1 > 0 AND n1 < n
        THEN
            greatest(_log_ratio_from_share(share_lower, n1, n), 0)
            + least(_log_ratio_from_share(share_upper, n1, n), 0)
END;
