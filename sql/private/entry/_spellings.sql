-- A _lexicon without its counts: id, word.
CREATE OR REPLACE MACRO _spellings(source) AS TABLE
SELECT DISTINCT id, id::VARCHAR AS word FROM _ids(source) WHERE NOT _has_ids(source)
UNION ALL
SELECT word_id AS id, if(_has_column(source, ['lower_id']), fold_case(word), word) AS word
FROM _stored('_words')
WHERE _has_ids(source);
