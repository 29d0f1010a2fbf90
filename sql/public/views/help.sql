-- This list of the public views and macros: task, name, description, and an example that runs.
-- Example: SELECT example FROM help LIMIT 9
CREATE OR REPLACE VIEW help AS
-- The loader puts a row for each header of sql/public/ in place of this one.
SELECT '' AS task, '' AS name, '' AS description, '' AS example;
