-- The tokens of any source, with `word` as text. A NULL word is a gap, and is left out.
CREATE OR REPLACE MACRO _source(source) AS TABLE
WITH _source_rows AS NOT MATERIALIZED (
    SELECT * FROM _rows(source)
)

SELECT * FROM _spelled(source, '_source_rows');
