-- True for a usable confidence, and an error for any other.
CREATE OR REPLACE MACRO _valid_confidence(confidence) AS
CASE
    WHEN confidence >= 0.5 AND confidence < 1 THEN TRUE
    WHEN confidence IS NOT NULL
        THEN error('A confidence of ' || confidence || ' is not in [0.5, 1). For 99%, write 0.99.')
END;
