-- How many of the bins hold no seen type.
CREATE OR REPLACE MACRO _unseen_bins(bins, seen_types) AS
CASE
    WHEN bins < seen_types OR NOT isfinite(bins)
        THEN error(
            'There cannot be ' || printf('%.0f', bins) || ' bins when ' || seen_types::BIGINT
            || ' types were seen. Give at least that many bins, or leave bins out.'
        )
    ELSE bins - seen_types
END;
