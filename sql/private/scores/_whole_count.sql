-- A count as BIGINT. A plain cast would round a fraction without a word.
CREATE OR REPLACE MACRO _whole_count(number) AS
CASE
    WHEN number::DOUBLE < 0 OR number::DOUBLE <> floor(number::DOUBLE)
        THEN error(number || ' is not a count. Counts are whole numbers from 0 up.')
    ELSE number::BIGINT
END;
