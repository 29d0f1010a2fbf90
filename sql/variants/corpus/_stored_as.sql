-- The table behind a source, should _is_stored hold for it.
CREATE OR REPLACE MACRO _stored_as(source) AS
CASE WHEN lower(source) = 'tokens' THEN '_tokens' END;
