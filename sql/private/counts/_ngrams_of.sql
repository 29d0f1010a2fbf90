-- One row per n-gram of a source: doc_id, sentence_id, position, is_repeated, and as w1, w2 and so on the id that has
-- each word's count in _lexicon. Where every word is counted, this spares the joins of _ngram_sightings.
CREATE OR REPLACE MACRO _ngrams_of(source, ngram) AS TABLE
WITH _case_ids AS NOT MATERIALIZED (
    SELECT word_id, lower_id FROM _stored('_case_variants') WHERE _has_ids(source) AND _has_column(source, ['lower_id'])
),

_by_word AS NOT MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        position,
        is_repeated,
        coalesce(cast_to_type(own.lower_id, id), id) AS word,
        cast_to_type(coalesce(later.lower_id, _next_id::INTEGER), id) AS next_word
    FROM _ids(source)
    LEFT JOIN _case_ids AS own ON try_cast(id AS INTEGER) = own.word_id
    LEFT JOIN _case_ids AS later ON _next_id::INTEGER = later.word_id
),

_sorted_ngrams AS (
    SELECT doc_id, sentence_id, position, is_repeated, COLUMNS('^w[1-' || least(greatest(ngram, 1), 8) || ']')
    FROM _ngrams('_by_word', ngram)
    UNION ALL BY NAME
    SELECT NULL AS w1 WHERE NOT _valid_ngram(ngram)
),

_bigrams AS (
    SELECT * FROM _sorted_ngrams WHERE NOT _is_whole(source, lower(source))
    UNION ALL
    SELECT doc_id, sentence_id, position, is_repeated, word AS w1, next_word AS w2
    FROM _by_word
    WHERE _is_whole(source, lower(source)) AND next_word <> cast_to_type(0, word)
)

SELECT * FROM query_table(if(ngram = 2, '_bigrams', '_sorted_ngrams'));
