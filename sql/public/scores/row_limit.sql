-- The LIMIT that a `top_n` stands for: itself, none for 0, and `usual` for NULL.
-- Example: SELECT row_limit(NULL)
CREATE OR REPLACE MACRO row_limit(top_n, usual := 40) AS
nullif(coalesce(top_n::BIGINT, usual), 0);
