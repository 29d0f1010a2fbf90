-- One row per word of a source that _may_be_in_term, as written and `folded`, with lemma, pos, and a `key` that is
-- the hash of `folded`. Where a tokenizer cut a word at its hyphens it is whole again, from `position` to
-- `last_position`. Neighbours differ by one in `place`.
-- The spacing of a source that `may_be_foreign` to the corpus is not known, so if it cuts at hyphens, all are inner.
CREATE OR REPLACE MACRO _whole_words(source, may_be_foreign := FALSE) AS TABLE
WITH _uncut_lexicon AS MATERIALIZED (
    SELECT id, word, fold_case(word) AS folded, hash(folded) AS key, _may_be_in_term(folded) AS is_fit
    FROM _cased_lexicon(source)
),

_cut_words AS NOT MATERIALIZED (
    SELECT * FROM _cased_ids(source) INNER JOIN _uncut_lexicon USING (id)
),

_unspaced AS MATERIALIZED (
    SELECT position, word_id FROM _written_tokens() WHERE _space_before = 0
),

_inner_hyphens AS MATERIALIZED (
    SELECT doc_id, sentence_id, position
    FROM _cut_words
    SEMI JOIN (
        SELECT position
        FROM _unspaced
        SEMI JOIN (SELECT word_id FROM _stored('_words') WHERE word = '-') USING (word_id)
        SEMI JOIN (SELECT later.position - 1 AS position FROM _unspaced AS later) USING (position)
    ) USING (position)
    WHERE word = '-'
    UNION
    SELECT doc_id, sentence_id, position
    FROM _cut_words
    ANTI JOIN (
        SELECT position
        FROM _stored('_tokens')
        SEMI JOIN (SELECT word_id FROM _stored('_words') WHERE word = '-') USING (word_id)
    ) USING (position)
    WHERE
        word = '-' AND may_be_foreign AND NOT _has_ids(source)
        AND NOT EXISTS (SELECT 1 FROM _uncut_lexicon AS entry WHERE regexp_full_match(entry.word, '\pL{4,}-\pL{4,}'))
),

_word_pieces AS (
    SELECT *, count_if(opens) OVER (PARTITION BY doc_id, sentence_id ORDER BY position) AS compound
    FROM _cut_words
    INNER JOIN (
        SELECT doc_id, sentence_id, position + steps AS position, max(steps) < 0 AS opens
        FROM _inner_hyphens, range(-1, 2) AS around (steps)
        GROUP BY ALL
    ) USING (doc_id, sentence_id, position)
),

_compounds AS MATERIALIZED (
    SELECT
        doc_id,
        sentence_id,
        min(position) AS position,
        max(piece.position) AS last_position,
        string_agg(word, '' ORDER BY piece.position) AS word,
        regexp_replace(string_agg(piece.word, '' ORDER BY piece.position), '[^-]*$', '')
        || arg_max_null(lemma, piece.position) AS lemma,
        -- One that ends in another class, such as well-trained, is an adjective.
        regexp_replace(arg_max_null(pos, piece.position), '(?i)^(v|adp|adv|in|rb|rp).*', 'ADJ') AS pos
    FROM _word_pieces AS piece
    GROUP BY doc_id, sentence_id, compound
),

_rejoined AS (
    SELECT
        doc_id, sentence_id, position, position AS last_position, word, folded, key, lemma, pos, FALSE AS is_compound
    FROM _cut_words
    WHERE is_fit
    UNION ALL
    SELECT
        doc_id, sentence_id, position, last_position, word, fold_case(word) AS folded, hash(folded) AS key, lemma, pos,
        TRUE AS is_compound
    FROM _compounds
    WHERE _may_be_in_term(folded)
)

SELECT
    _rejoined.* EXCLUDE (is_compound),
    position - coalesce(len(list_filter(pieces, lambda piece: piece < position)), 0)
    + coalesce(len(list_filter(openings, lambda opening: opening < position)), 0) AS place
FROM _rejoined
LEFT JOIN (
    SELECT doc_id, sentence_id, flatten(list(range(position, last_position + 1))) AS pieces, list(position) AS openings
    FROM _compounds
    GROUP BY doc_id, sentence_id
) USING (doc_id, sentence_id)
WHERE is_compound OR pieces IS NULL OR NOT list_contains(pieces, position);
