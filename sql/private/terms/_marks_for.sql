-- A source's `name_tokens`, or no rows if the choice of `names` needs none.
CREATE OR REPLACE MACRO _marks_for(source, names) AS TABLE
WITH _all_marks AS (SELECT * FROM name_tokens(source)),

_no_marks AS (SELECT doc_id, sentence_id, position FROM query_table(source) WHERE FALSE)

SELECT * FROM query_table(if(_wants_names(names) IS NULL, '_no_marks', '_all_marks'));
