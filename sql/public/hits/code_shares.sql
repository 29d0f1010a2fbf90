-- One row per code and part, from coded `hits` with a first_position and a `code`: code, freq, docs, coded, share,
-- share_lower, share_upper, part. `groups` and the bounds are as for the shares of `frequency`. Each part that has a
-- line has a row for every code.
-- Example: WITH coded AS (SELECT *, if(doc_id = 1, 'literal', 'other') AS code FROM phrase_hits('time'))
--     FROM code_shares('coded')
CREATE OR REPLACE MACRO code_shares(hits, source := 'tokens', groups := NULL, confidence := 0.99) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_coded_lines AS MATERIALIZED (
    SELECT token.doc_id, token.position, line.code AS word
    FROM query_table(hits) AS line
    INNER JOIN _source_ids AS token ON line.first_position = token.position
),

-- The lines may have been drawn from a few of the documents.
_coded_ids AS NOT MATERIALIZED (SELECT * FROM _source_ids SEMI JOIN _coded_lines USING (doc_id)),

_codes AS (SELECT word, row_number() OVER (ORDER BY count(*) DESC, word) AS standing FROM _coded_lines GROUP BY word)

SELECT * RENAME (item AS code, total AS coded) FROM _shares('_codes', '_coded_lines', '_coded_ids', groups, confidence);
