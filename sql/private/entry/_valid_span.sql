-- A window's width in tokens, or an error if it is not usable.
CREATE OR REPLACE MACRO _valid_span(span) AS
CASE
    WHEN try_cast(span AS DOUBLE) BETWEEN 0 AND 1000 AND try_cast(span AS DOUBLE) % 1 = 0 THEN try_cast(span AS BIGINT)
    ELSE error(concat('A window cannot be ', span, ' tokens wide. Choose a width from 0 to 1000.'))
END;
