-- True for the lengths that a search for phrases can take, and an error for any others.
CREATE OR REPLACE MACRO _valid_lengths(shortest, longest) AS
_applies(
    CASE WHEN NOT (shortest BETWEEN 2 AND longest AND longest <= 7) THEN 'Choose 2 <= shortest <= longest <= 7.' END
);
