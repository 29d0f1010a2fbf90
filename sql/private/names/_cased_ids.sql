-- A source's tokens with their case, whatever it counts them as: doc_id, sentence_id, position, lemma, pos, and an `id`
-- that `_cased_lexicon` spells.
CREATE OR REPLACE MACRO _cased_ids(source) AS TABLE
SELECT
    doc_id,
    sentence_id,
    position,
    lemma::VARCHAR AS lemma,
    pos::VARCHAR AS pos,
    { 'number': token.id, 'word': coalesce(form::VARCHAR, token.id::VARCHAR) }[
        if(_has_ids(source), 'number', 'word')
    ] AS id
FROM (
    SELECT * FROM _ids(source)
    UNION ALL BY NAME
    SELECT NULL AS lemma, NULL AS pos WHERE FALSE
) AS token;
