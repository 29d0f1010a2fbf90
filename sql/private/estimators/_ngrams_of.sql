-- One row per n-gram of a source: doc_id, sentence_id, and as w1, w2 and so on a value that stands for each word.
CREATE OR REPLACE MACRO _ngrams_of(source, ngram) AS TABLE
WITH _case_ids AS (
    SELECT word_id, lower_id FROM _stored('_case_variants') WHERE _has_column(source, ['lower_id'])
),

_by_word AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, coalesce(cast_to_type(_case_ids.lower_id, id), id) AS word
    FROM _ids(source) AS token
    LEFT JOIN _case_ids ON try_cast(id AS INTEGER) = _case_ids.word_id AND _has_ids(source)
)

SELECT doc_id, sentence_id, COLUMNS('^w[1-' || least(greatest(ngram, 1), 8) || ']')
FROM _ngrams('_by_word', ngram)
UNION ALL BY NAME
SELECT NULL AS w1 WHERE NOT _valid_ngram(ngram);
