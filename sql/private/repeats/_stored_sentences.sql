-- The corpus's own tokens in each sentence of which a source has any: doc_id, sentence_id, position, word_id.
-- So what is repeated depends neither on the source's idea of a word nor on the kinds of token that it keeps.
CREATE OR REPLACE MACRO _stored_sentences(source) AS TABLE
WITH _all_stored AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, word_id FROM _stored('_tokens')
)

SELECT * FROM _all_stored WHERE _is_whole(source, 'tokens')
UNION ALL
SELECT *
FROM _all_stored
SEMI JOIN (
    SELECT sentence_id >> 6 AS block, bit_or(1::UBIGINT << (sentence_id & 63)::UBIGINT) AS bits
    FROM query_table(source)
    GROUP BY 1
) ON sentence_id >> 6 = block AND _has_bit(bits, sentence_id)
WHERE NOT _is_whole(source, 'tokens');
